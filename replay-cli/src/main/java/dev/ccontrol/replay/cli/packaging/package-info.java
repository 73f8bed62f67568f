/** Steps of the build, which no command uses: the man page, the notices and compiled lambdas. */
@NullMarked
package dev.ccontrol.replay.cli.packaging;

import org.jspecify.annotations.NullMarked;
