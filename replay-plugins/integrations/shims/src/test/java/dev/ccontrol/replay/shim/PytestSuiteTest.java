package dev.ccontrol.replay.shim;

import static dev.ccontrol.replay.mode.RecordMode.DISABLED;
import static dev.ccontrol.replay.mode.RecordMode.NEW;
import static dev.ccontrol.replay.mode.RecordMode.OVERWRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.mode.RecordMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PytestSuiteTest {
  private static final String FILE = "tests/test_ids.py";
  private SuiteFixture suite;

  @BeforeEach
  void writeAProject(@TempDir Path temporary) throws IOException {
    suite = new SuiteFixture(temporary);
    suite.write(
        "tests/ids.py",
        """
        import os, subprocess
        def next_id(*args):
            return int(subprocess.check_output(["next-id", *args], env={"PATH": os.environ["PATH"], "HOME": os.environ["HOME"]}))
        """);
  }

  private SuiteFixture.Run pytest(RecordMode mode, String... args) throws Exception {
    return suite.run(
        mode, Stream.concat(Stream.of("pytest-3", "-q"), Stream.of(args)).toArray(String[]::new));
  }

  @Test
  void anySubsetReplaysInAnyOrderAndInParallelWhicheverTestTriggersAFixture() throws Exception {
    suite.write(
        "tests/conftest.py",
        """
        import pytest
        from ids import next_id
        AT_START = next_id()
        @pytest.fixture(scope="session", params=["x", "y/z"])
        def server(request):
            yield next_id(request.param)
            assert next_id(request.param) in (7, 12)
        """);
    suite.write(
        FILE,
        """
        import pytest, subprocess
        from ids import next_id
        AT_IMPORT = next_id()
        @pytest.fixture(scope="module")
        def account(server): return next_id(str(server))
        def test_first(server, account): assert (AT_IMPORT, account, next_id()) == (2, server + 1, server + 2)
        @pytest.mark.xdist_group("one")
        class TestIt:
            def test_second(self, server, account):
                assert subprocess.check_output(["next-id"]) == b"%d\\n" % (server + 3)
        """);
    pytest(NEW).green();
    suite.uninstall();

    assertThat(suite.tapes())
        .containsOnlyKeys(
            "tests/conftest.py/import",
            "tests/fixture-server_x_",
            "tests/fixture-server_y_z_",
            FILE + "/import",
            FILE + "/fixture-account_x_",
            FILE + "/fixture-account_y_z_",
            FILE + "/test_first_x_",
            FILE + "/test_first_y_z_",
            FILE + "/TestIt/test_second_x_",
            FILE + "/TestIt/test_second_y_z_");
    assertThat(suite.tapes().values()).noneMatch(text -> text.contains("PYT"));
    pytest(DISABLED, FILE + "::TestIt::test_second[y/z]", FILE + "::test_first[x]").green();
    pytest(DISABLED, "-n", "2", "--dist", "loadgroup").green();
  }

  @Test
  void eachTestIsRecordedAndSavedByItself() throws Exception {
    suite.write(
        FILE,
        """
        import pytest
        from ids import next_id
        @pytest.fixture(scope="module", autouse=True)
        def shared(): next_id()
        def test_same(): next_id()
        def test_edited(): next_id()
        def test_breaks(): assert next_id() == 4
        """);
    pytest(NEW).green();
    Map<String, String> before = suite.tapes();
    suite.edit(
        FILE,
        "def test_edited(): next_id()",
        "def test_edited(): next_id(); next_id('more')\ndef test_new(): next_id()\ndef test_new_and_red(): assert not next_id()");

    SuiteFixture.Run mixed = pytest(NEW, "--ignore-glob", "tapes", "tests");
    assertThat(suite.changedSince(before)).containsExactly(FILE + "/test_new");
    assertThat(mixed.log())
        .contains("not saved, since the test failed", "\n  " + FILE + "/test_new_and_red");
    assertThat(mixed.failures())
        .singleElement()
        .asString()
        .endsWith(
            "The call belongs to the test tests/test_ids.py/test_edited. To record only that:\n"
                + "  ccontrol with --record overwrite -- pytest-3 -q --ignore-glob tapes tests/test_ids.py::test_edited");

    before = suite.tapes();
    SuiteFixture.Run again = pytest(OVERWRITE, FILE + "::test_edited", FILE + "::test_breaks");
    assertThat(again.exit()).isEqualTo(1);
    assertThat(suite.changedSince(before)).containsExactly(FILE + "/test_edited");
    assertThat(again.log()).contains("the tapes stay for the tests that did not run");
  }

  @Test
  void aRenamedTestIsPointedToItsTapesAndAPruneTakesOnlyThoseOfGoneTests() throws Exception {
    suite.write(
        FILE,
        """
        import pytest
        from ids import next_id
        @pytest.fixture(scope="module")
        def dropped(): next_id("dropped")
        @pytest.fixture(scope="module")
        def kept(): next_id("kept")
        def test_old(dropped): next_id()
        def test_left_out(kept): next_id()
        """);
    suite.write("tests/test_other.py", "from ids import next_id\ndef test_a(): next_id()\n");
    suite.write("tests/test_deleted.py", "from ids import next_id\ndef test_a(): next_id('x')\n");
    pytest(NEW).green();
    Map<String, String> before = suite.tapes();
    Files.delete(suite.path("tests/test_deleted.py"));
    suite.edit(FILE, "test_old(dropped)", "test_renamed()");
    suite.edit(FILE, "def dropped", "def other");

    SuiteFixture.Run run =
        suite.run(
            suite.builder().record(DISABLED).usage(suite.path("usage")),
            "pytest-3",
            FILE + "::test_renamed");

    assertThat(run.failures())
        .singleElement()
        .asString()
        .contains(
            "The tapes of " + FILE + "/test_old would fit",
            " " + FILE + "/test_old " + FILE + "/test_renamed\n")
        .doesNotContain("test_left_out", "test_other");
    suite.prune();
    assertThat(suite.changedSince(before))
        .containsExactly(
            "tests/test_deleted.py/test_a", FILE + "/fixture-dropped", FILE + "/test_old");
  }

  @Test
  void doctestsAndTheOtherTestsOfTheirFileDoNotMakeEachOtherLookGone() throws Exception {
    suite.write(
        FILE,
        """
        from ids import next_id
        def documented(): ">>> _ = next_id()"
        def test_plain(): next_id()
        """);
    pytest(NEW, "--doctest-modules").green();

    assertThat(suite.tapes()).containsOnlyKeys(FILE + "/test_ids.documented", FILE + "/test_plain");
    assertThat(pytest(DISABLED).green().summary().unused()).isEmpty();
    assertThat(pytest(DISABLED, "--doctest-modules", "-k", "documented").green().summary().unused())
        .isEmpty();
  }

  @Test
  void withoutThePluginTestsStillHaveTheirOwnScopes() throws Exception {
    suite.write(
        "test_a.py",
        """
        import subprocess
        def test_first(): assert subprocess.check_output(["next-id"]) == b"1\\n"
        def test_second(): assert subprocess.check_output(["next-id"]) == b"2\\n"
        """);
    suite.run(NEW, "env", "-u", "PYTHONPATH", "pytest-3").green();

    pytest(DISABLED, "-k", "second").green();
  }

  @Test
  void eachConftestAndEachValuePassedToAFixtureHasItsOwnScope() throws Exception {
    suite.write("tests/conftest.py", "");
    for (String folder : List.of("a", "b")) {
      suite.write("tests/" + folder + "/conftest.py", "from ids import next_id\nnext_id()\n");
    }
    suite.write("tests/a/test_a.py", "def test_a(): pass\n");
    suite.write(
        "tests/b/test_b.py",
        """
        import pytest
        from ids import next_id
        @pytest.fixture(scope="module", params=["hunter2"], ids=["admin"])
        def login(): next_id()
        @pytest.fixture(scope="module")
        def server(): return next_id()
        @pytest.mark.parametrize("server", [{"port": 1}], indirect=True)
        def test_first(login, server): assert server == 4
        @pytest.mark.parametrize("server", [{"port": 2}], indirect=True)
        def test_second(server): assert server == 5
        """);
    pytest(NEW).green();

    assertThat(suite.tapes())
        .hasSize(5)
        .containsKeys("tests/a/conftest.py/import", "tests/b/test_b.py/fixture-login_admin_");
    assertThat(pytest(DISABLED, "tests/b").green().summary().unused()).isEmpty();
  }

  @Test
  void tapesUnderTheFormerNamesOfConftestsAndFixturesStillReplay() throws Exception {
    suite.write("tests/conftest.py", "from ids import next_id\nassert next_id() == 1\n");
    suite.write(
        FILE,
        """
        import pytest
        from ids import next_id
        @pytest.fixture(scope="module")
        def server(): return next_id()
        @pytest.mark.parametrize("server", [{"port": 1}], indirect=True)
        def test_it(server): assert server == 2
        """);
    String recording =
        "for s in pytest-session '%s/fixture-server[0]'; do id=$(CCONTROL_SCOPE=$s next-id); done";
    suite.run(NEW, "sh", "-c", recording.formatted(FILE)).green();

    assertThat(pytest(DISABLED).green().summary().used()).hasSize(2);
  }

  @Test
  void aDroppedParameterHoldsNoFixtureBackAndATestThatWasOnlySetUpKeepsItsTapes() throws Exception {
    suite.write(
        FILE,
        """
        import pytest
        from ids import next_id
        @pytest.fixture(scope="module", params=["kept", "dropped"], autouse=True)
        def shared(): next_id()
        @pytest.fixture
        def own(): next_id()
        def test_it(own): next_id()
        """);
    pytest(NEW).green();
    suite.edit(FILE, ", \"dropped\"", "");
    Map<String, String> before = suite.tapes();

    assertThat(pytest(DISABLED, "--setup-only").green().summary().unused())
        .allMatch(tape -> tape.contains("test_it_dropped_"));
    pytest(OVERWRITE).green();
    assertThat(suite.changedSince(before))
        .containsExactly(FILE + "/fixture-shared_kept_", FILE + "/test_it_kept_");
  }
}
