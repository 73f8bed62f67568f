package dev.ccontrol.replay.shim.internal.runner;

import java.nio.file.Path;

/** Turns pytest's node ids into the names of scopes. */
record PytestNames(Path project, Path root) {
  static final String FIXTURE = "fixture-";
  static final String IMPORT = "import";
  static final String SESSION = "pytest-session";

  /**
   * Returns {@code tests/test_a.py/TestB/test_c[1]} for {@code tests/test_a.py::TestB::test_c[1]}.
   * pytest's root folder depends on its arguments, so one within the project counts as part of the
   * id.
   */
  String of(String node) {
    int fileEnd = node.contains("::") ? node.indexOf("::") : node.length();
    int params = node.indexOf('[', fileEnd) < 0 ? node.length() : node.indexOf('[', fileEnd);
    String file = node.substring(0, fileEnd).replaceFirst("(^|/)__init__\\.py$|^\\.$", "");
    String above = root.startsWith(project) ? project.relativize(root).toString() : "";
    return below(above, file)
        + node.substring(fileEnd, params).replace("::", "/")
        + RunningTest.part(node.substring(params));
  }

  /** Returns a node id as pytest takes it in the project's folder. */
  String operand(String node) {
    return below(project.relativize(root).toString(), node);
  }

  /** Returns the folder to which the files in names are relative. */
  Path base() {
    return root.startsWith(project) ? project : root;
  }

  static String fixture(String place, String name) {
    return below(place, FIXTURE + RunningTest.part(name));
  }

  static String below(String parent, String name) {
    return parent.isEmpty() || name.isEmpty() ? parent + name : parent + "/" + name;
  }
}
