package dev.ccontrol.replay.internal.terminal;

import dev.ccontrol.replay.screen.TerminalEvent.Kind;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/** Gives each character and sequence its meaning. */
final class Interpreter implements Parser.Handler, TextDecoder.Sink {
  private static final int MAX_SAVED_TITLES = 10;
  private static final int REPLACEMENT_CHARACTER = 0xfffd;
  private static final int FIRST_AFTER_C1 = 0xa0;

  private final Display display;
  private final Editor editor;
  private final Modes modes;
  private final Consumer<Bytes> replies;
  private final Events events;
  private final Deque<String> savedTitles = new ArrayDeque<>();
  private String title = "";

  /** What REP repeats; 0 once anything but text has followed it. */
  private int lastCharacter;

  Interpreter(Display display, Consumer<Bytes> replies, Events events) {
    this.display = display;
    this.replies = replies;
    this.events = events;
    editor = new Editor(display);
    modes = new Modes(display, editor);
  }

  String title() {
    return title;
  }

  KeyModes keyModes() {
    return modes.keyModes();
  }

  @Override
  public void ascii(byte[] in, int from, int to) {
    display.print(in, from, to);
    lastCharacter = display.charsets.translate(in[to - 1]);
  }

  @Override
  public void character(int codePoint) {
    if (codePoint >= FIRST_AFTER_C1) {
      display.print(codePoint);
      lastCharacter = codePoint;
    }
  }

  @Override
  public void malformed(int bytes) {
    character(REPLACEMENT_CHARACTER);
    events.emit(
        Kind.REPLACEMENT_CHARACTER, () -> Integer.toHexString(bytes).replaceAll("..(?!$)", "$0 "));
  }

  @Override
  public void control(int code) {
    lastCharacter = 0;
    switch (code) {
      case Ascii.BEL -> events.emit(Kind.BELL, () -> ""); // ECMA-48 8.3.3
      case Ascii.BS -> display.moveToCol(display.col() - 1); // ECMA-48 8.3.5
      case Ascii.HT -> display.tab(1); // ECMA-48 8.3.60
      case Ascii.LF, Ascii.VT, Ascii.FF -> { // ECMA-48 8.3.74; DEC treats all three alike
        display.index();
        if (modes.newLine()) {
          display.moveToCol(0);
        }
      }
      case Ascii.CR -> display.moveToCol(0); // ECMA-48 8.3.15
      case Ascii.SO -> activateCharset(1); // ECMA-48 8.3.126
      case Ascii.SI -> activateCharset(0); // ECMA-48 8.3.119
      default -> {}
    }
  }

  @Override
  public void escape(Sequence escape) {
    lastCharacter = 0;
    int set = escape.intermediate() - '(';
    if (set >= 0 && set <= 3) { // DEC SCS; sets other than line drawing are taken as ASCII
      display.charsets = display.charsets.designate(set, escape.finalByte() == '0');
      return;
    }
    switch (escape.code()) {
      case '7' -> display.saveCursor(); // DEC DECSC
      case '8' -> display.restoreCursor(); // DEC DECRC
      case 'D' -> display.index(); // DEC IND
      case 'E' -> { // NEL, ECMA-48 8.3.86
        display.index();
        display.moveToCol(0);
      }
      case 'H' -> display.tabs.set(display.col()); // HTS, ECMA-48 8.3.62
      case 'M' -> display.reverseIndex(); // RI, ECMA-48 8.3.104
      case 'c' -> modes.reset(); // RIS, ECMA-48 8.3.105
      case 'n' -> activateCharset(2); // LS2, ECMA-48 8.3.78
      case 'o' -> activateCharset(3); // LS3, ECMA-48 8.3.80
      case Sequence.HASH | '8' -> editor.showAlignmentPattern(); // DEC DECALN
      case '\\' -> {} // ST, ECMA-48 8.3.143: the string ended at the ESC
      case '=', '>' -> {} // DEC DECKPAM, DECKPNM: there is no keypad
      case Sequence.PERCENT | 'G' -> {} // xterm: select UTF-8, which is always on
      default -> unsupported("ESC ", escape);
    }
  }

  @Override
  public void controlSequence(Sequence csi) {
    int count = csi.count(0);
    switch (csi.code()) {
      case 'm' -> display.pen = Pen.select(display.pen, csi); // SGR, ECMA-48 8.3.117
      case 'H', 'f' -> display.moveTo(count - 1, csi.count(1) - 1); // CUP, HVP, ECMA-48 8.3.21, 63
      case 'A' -> display.moveUp(count); // CUU, ECMA-48 8.3.22
      case 'B' -> display.moveDown(count); // CUD, ECMA-48 8.3.19
      case 'C', 'a' -> display.moveToCol(display.col() + count); // CUF, HPR, ECMA-48 8.3.20, 59
      case 'D' -> display.moveToCol(display.col() - count); // CUB, ECMA-48 8.3.18
      case 'G', '`' -> display.moveToCol(count - 1); // CHA, HPA, ECMA-48 8.3.9, 57
      case 'K', Sequence.PRIVATE | 'K' -> editor.eraseInLine(csi.get(0)); // EL, ECMA-48 8.3.41
      case 'J', Sequence.PRIVATE | 'J' -> editor.eraseInDisplay(csi.get(0)); // ED, ECMA-48 8.3.39
      case 'h', 'l' -> setModes(csi, 0); // SM, RM, ECMA-48 8.3.125, 106
      case Sequence.PRIVATE | 'h', Sequence.PRIVATE | 'l' ->
          setModes(csi, Modes.PRIVATE); // xterm DECSET, DECRST
      default -> rarerSequence(csi, count);
    }
    lastCharacter = 0;
  }

  /** Apart from the common ones, so that the compiler can inline those into the parser. */
  private void rarerSequence(Sequence csi, int count) {
    switch (csi.code()) {
      case 'E' -> { // CNL, ECMA-48 8.3.12
        display.moveDown(count);
        display.moveToCol(0);
      }
      case 'F' -> { // CPL, ECMA-48 8.3.13
        display.moveUp(count);
        display.moveToCol(0);
      }
      case 'd' -> display.moveTo(count - 1, display.col()); // VPA, ECMA-48 8.3.158
      case 'e' ->
          display.moveTo(display.addressedRow() + count, display.col()); // VPR, ECMA-48 8.3.160
      case 'I' -> display.tab(count); // CHT, ECMA-48 8.3.10
      case 'Z' ->
          display.moveToCol(display.tabs.before(display.col(), count)); // CBT, ECMA-48 8.3.7
      case 'g' -> clearTabs(csi.get(0)); // TBC, ECMA-48 8.3.154
      case '@' -> editor.insertCharacters(count); // ICH, ECMA-48 8.3.64
      case 'P' -> editor.deleteCharacters(count); // DCH, ECMA-48 8.3.26
      case 'X' -> editor.eraseCharacters(count); // ECH, ECMA-48 8.3.38
      case 'L' -> editor.insertLines(count); // IL, ECMA-48 8.3.67
      case 'M' -> editor.deleteLines(count); // DL, ECMA-48 8.3.32
      case 'S' -> display.scrollUp(count); // SU, ECMA-48 8.3.147
      case 'T' -> display.scrollDown(count); // SD, ECMA-48 8.3.113
      case Sequence.SPACE | '@' -> editor.deleteColumns(0, count); // SL, ECMA-48 8.3.121
      case Sequence.SPACE | 'A' -> editor.insertColumns(0, count); // SR, ECMA-48 8.3.135
      case Sequence.APOSTROPHE | '}' -> editor.insertColumns(display.col(), count); // DEC DECIC
      case Sequence.APOSTROPHE | '~' -> editor.deleteColumns(display.col(), count); // DEC DECDC
      case 'b' -> repeat(count); // REP, ECMA-48 8.3.103
      case 'r' ->
          display.setRegion(
              count - 1, csi.get(1) == 0 ? display.rows() : csi.get(1)); // DEC DECSTBM
      case 's' -> display.saveCursor(); // xterm SCOSC
      case 'u' -> display.restoreCursor(); // xterm SCORC
      case Sequence.BANG | 'p' -> modes.softReset(); // DEC DECSTR
      case Sequence.SPACE | 'q' -> {} // DEC DECSCUSR: the cursor's shape is not kept
      case Sequence.GREATER | 'm' -> {} // xterm XTMODKEYS: keys keep their usual bytes
      default -> {
        Query query = Query.of(csi);
        if (query != null) {
          replies.accept(Bytes.utf8(Answers.to(query, csi, display, modes)));
        } else if (csi.code() != 't' || !stackTitle(csi)) {
          unsupported("CSI ", csi);
        }
      }
    }
  }

  @Override
  public void malformedSequence() {
    unsupported("CSI ", "(malformed)");
  }

  @Override
  public void controlString(ControlString string) {
    String answer = Answers.to(string);
    if (!answer.isEmpty()) {
      replies.accept(Bytes.utf8(answer));
      return;
    }
    boolean osc = string.opener() == ControlString.OSC && !string.tooLong();
    switch (osc ? string.command() : -1) {
      case 0, 2 -> setTitle(string.argument()); // xterm
      case 1, 7, 8, 133 -> {} // icon name, folder, hyperlink, prompt marks: nothing to draw
      case 104, 110, 111, 112 -> {} // xterm: reset colours, which never change
      default -> unsupported("", string);
    }
  }

  private void activateCharset(int set) {
    display.charsets = display.charsets.activate(set);
  }

  private void setModes(Sequence csi, int family) {
    boolean known = true;
    for (int i = 0; i < csi.size(); i++) {
      known &= modes.set(family + csi.get(i), csi.finalByte() == 'h');
    }
    if (!known) {
      unsupported("CSI ", csi);
    }
  }

  private void clearTabs(int extent) {
    if (extent == 0) {
      display.tabs.clear(display.col());
    } else if (extent == 3) {
      display.tabs.clearAll();
    }
  }

  private void repeat(int count) {
    for (int i = 0; i < count && lastCharacter != 0; i++) {
      display.print(lastCharacter);
    }
  }

  /** Saves or restores the title (xterm XTWINOPS 22 and 23); false for any other operation. */
  private boolean stackTitle(Sequence csi) {
    int operation = csi.get(0);
    boolean iconOnly = csi.get(1) == 1;
    if (operation == 22 && !iconOnly) {
      savedTitles.push(title);
      if (savedTitles.size() > MAX_SAVED_TITLES) {
        savedTitles.removeLast();
      }
    } else if (operation == 23 && !iconOnly && !savedTitles.isEmpty()) {
      setTitle(savedTitles.pop());
    }
    return operation == 22 || operation == 23;
  }

  private void setTitle(String newTitle) {
    if (!newTitle.equals(title)) {
      title = newTitle;
      events.emit(Kind.TITLE, () -> newTitle);
    }
  }

  private void unsupported(String introducer, Object sequence) {
    events.emit(Kind.UNSUPPORTED_SEQUENCE, () -> introducer + sequence);
  }
}
