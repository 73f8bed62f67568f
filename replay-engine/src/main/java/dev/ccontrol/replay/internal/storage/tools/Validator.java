package dev.ccontrol.replay.internal.storage.tools;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.internal.conversation.FileChanges;
import dev.ccontrol.replay.internal.conversation.LastLine;
import dev.ccontrol.replay.internal.conversation.TapeIdentity;
import dev.ccontrol.replay.internal.conversation.TwoLineDiff;
import dev.ccontrol.replay.internal.echo.EchoAligner;
import dev.ccontrol.replay.internal.storage.index.ArgsBucket;
import dev.ccontrol.replay.internal.storage.index.LaunchGroup;
import dev.ccontrol.replay.internal.storage.index.ProgramTapes;
import dev.ccontrol.replay.internal.storage.index.TapeEntry;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.mode.MatchOrder;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.store.TapeProblem;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeKind;
import dev.ccontrol.replay.text.TerminalText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Finds what keeps tapes from playing as they are written. */
final class Validator {
  private final ToolContext context;
  private final List<TapeProblem> problems = new ArrayList<>();

  Validator(ToolContext context) {
    this.context = context;
  }

  List<TapeProblem> validate(List<String> names) {
    var selected = new HashSet<String>();
    var programs = new TreeSet<String>();
    for (TapeHeader header : context.select(names)) {
      selected.add(header.id());
      context
          .store()
          .document(header.id())
          .ifPresent(document -> problems.addAll(context.codec().validate(header.id(), document)));
      if (header.problem() == null) {
        programs.add(requireNonNull(header.program()));
        StoredTape stored = context.read(header.id());
        findUnreachable(stored);
        findUnwritable(stored);
      }
    }
    for (String program : programs) {
      for (ArgsBucket bucket :
          new ProgramTapes(context.store().list(program), context.store()::read).all()) {
        bucket.groups().forEach(group -> findContradictions(group, selected));
      }
    }
    problems.sort(Comparator.comparing(TapeProblem::id).thenComparing(TapeProblem::line));
    return problems;
  }

  private void findUnwritable(StoredTape stored) {
    for (FileChange change : FileChanges.of(stored.tape().exchanges())) {
      List<String> names = List.of(change.path().toLowerCase(Locale.ROOT).split("/", -1));
      String never =
          names.contains("..") || names.contains(".")
              ? "a path has no . or .. in it"
              : names.subList(0, names.size() - 1).contains(".git")
                  ? "nothing is written into .git"
                  : change.before().equals(FileState.Digest.UNREAD)
                      ? "the recording had not read it before it changed. Record again with --watch and its folder"
                      : null;
      String path = TerminalText.quote(change.path());
      if (never != null) {
        problems.add(
            new TapeProblem(stored.id(), 0, true, "a replay cannot write " + path + ": " + never));
      } else if (change.path().startsWith("/")) {
        problems.add(
            new TapeProblem(
                stored.id(),
                0,
                false,
                path + " is an absolute path, which a replay writes only under --watch"));
      }
    }
  }

  private void findUnreachable(StoredTape stored) {
    Tape tape = stored.tape();
    LastLine shown = LastLine.EMPTY;
    boolean inputEnded = false;
    for (int i = 0; i < tape.exchanges().size(); i++) {
      Exchange exchange = tape.exchanges().get(i);
      String regex = exchange.pre().promptRegex();
      String reason = null;
      if (i > 0 && tape.exchanges().get(i - 1).exit() != null) {
        reason = "the program exits in the exchange before. Remove that exit, or what follows it";
      } else if (inputEnded && !(exchange.input() instanceof Input.Kill)) {
        reason = "on pipes no input can follow an eof";
      } else if (i > 0
          && regex != null
          && !shown.get().contains("{{")
          && !Pattern.compile(regex).matcher(shown.get()).find()) {
        reason =
            "its promptRegex is not found in the line before it, " + TwoLineDiff.brief(shown.get());
      }
      if (reason != null) {
        problems.add(
            new TapeProblem(
                stored.id(), 0, true, "exchange " + i + " can never be reached: " + reason));
        return;
      }
      inputEnded |= tape.meta().kind() == TapeKind.PIPES && exchange.input() instanceof Input.Eof;
      shown = shown.after(exchange);
    }
  }

  /**
   * Compares each tape with the one that a replay prefers, for as long as their inputs are the
   * same.
   */
  private void findContradictions(LaunchGroup group, Set<String> selected) {
    if (group.tapes().size() < 2) {
      return;
    }
    for (TapeEntry start :
        group.tree(group.meta().kind() != TapeKind.PIPES, MatchOrder.SEQUENCE).root().entries()) {
      TapeEntry worst = null;
      TapeEntry rival = null;
      for (TapeEntry entry = start;
          entry != null && (worst == null || worst.index() == 0);
          entry = entry.next()) {
        TapeEntry first = entry.node().entries().get(0);
        if (first != entry && contradict(first, entry)) {
          worst = entry;
          rival = first;
        }
      }
      if (worst != null
          && rival != null
          && (selected.contains(worst.stored().id()) || selected.contains(rival.stored().id()))) {
        boolean shadowed =
            worst.index() > 0
                || TapeIdentity.of(worst.tape()).equals(TapeIdentity.of(rival.tape()));
        problems.add(
            new TapeProblem(
                worst.stored().id(),
                0,
                shadowed,
                (worst.index() == 0
                        ? "it starts differently from "
                        : "exchange "
                            + worst.index()
                            + " answers the same inputs differently from ")
                    + rival.stored().id()
                    + ", which a replay prefers. Delete one, record both again, or give each a tag"));
      }
    }
  }

  private boolean contradict(TapeEntry a, TapeEntry b) {
    if (!Objects.equals(a.tape().meta().pty(), b.tape().meta().pty())
        || !stateHashes(a).equals(stateHashes(b))) {
      return false;
    }
    ExitStatus one = a.exchange().exit();
    ExitStatus two = b.exchange().exit();
    boolean bothEnd = one != null && two != null;
    return (bothEnd
            && !(Objects.equals(one, two)
                && FileChanges.of(exchanges(a, 0)).equals(FileChanges.of(exchanges(b, 0)))))
        || !(agree(a, b, a.index(), bothEnd) || agree(a, b, 0, bothEnd));
  }

  private static List<Optional<String>> stateHashes(TapeEntry entry) {
    return exchanges(entry, 0).stream()
        .map(exchange -> Optional.ofNullable(exchange.pre().stateHash()))
        .toList();
  }

  /** Compares the output from one exchange up to the entries' own, as a replay does. */
  private boolean agree(TapeEntry a, TapeEntry b, int from, boolean toTheEnd) {
    var aligner =
        new EchoAligner(
            a.tape().meta().kind() != TapeKind.PIPES, context.settings().matching()::normalize);
    return toTheEnd
        ? aligner.same(exchanges(a, from), exchanges(b, from))
        : aligner.align(exchanges(a, from), exchanges(b, from)) != null;
  }

  private static List<Exchange> exchanges(TapeEntry entry, int from) {
    return entry.tape().exchanges().subList(from, entry.index() + 1);
  }
}
