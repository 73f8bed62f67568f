package dev.ccontrol.replay.pty.internal;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs a test twice: its first parameter is true for a PTY and false for pipes. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest(name = "terminal: {0}")
@ValueSource(booleans = {true, false})
public @interface OnPtyAndPipes {}
