/**
 * A terminal emulator for programs that believe they talk to {@code xterm-256color}.
 *
 * <p>{@code Parser} cuts output into text and sequences, {@code Interpreter} gives each sequence
 * its meaning, and {@code ScreenBuffer} holds the state they act on. Comments cite ECMA-48 by
 * section, DEC's VT510 manual as "DEC" and XTerm Control Sequences as "xterm", the last two by
 * mnemonic.
 *
 * <p>These are supported. Any other sequence is skipped, with an event that names it.
 *
 * <ul>
 *   <li>Controls: BEL, BS, HT, LF, VT, FF, CR, SO, SI, CAN, SUB.
 *   <li>Cursor: CUU, CUD, CUF, CUB, CNL, CPL, CHA, HPA, HPR, VPA, VPR, CUP, HVP, IND, NEL, RI,
 *       DECSC, DECRC, SCOSC, SCORC.
 *   <li>Editing: ED, EL, ECH, ICH, DCH, IL, DL, DECIC, DECDC, REP, DECALN. Erased cells take the
 *       background colour.
 *   <li>Scrolling and tabs: DECSTBM, SU, SD, SL, SR, HTS, TBC, CHT, CBT.
 *   <li>Style: SGR, with semicolons or colons in 256 and true colours; DEC Special Graphics in G0
 *       to G3.
 *   <li>Modes: insert, new line, origin, wrap, cursor visibility, application cursor, bracketed
 *       paste, mouse, focus, and the alternate screen (47, 1047, 1048, 1049).
 *   <li>Titles and reset: OSC 0 and 2 with saving and restoring, RIS, DECSTR.
 *   <li>Without effect: keypad modes, 132 columns, reverse video, cursor shape, hyperlinks, prompt
 *       marks.
 * </ul>
 *
 * <p>Memory is bounded whatever a program prints. A sequence keeps 32 parameters of up to 65,535, a
 * control string 4,096 bytes, a cell 30 combining marks, and the stack of titles 10.
 */
@NullMarked
package dev.ccontrol.replay.internal.terminal;

import org.jspecify.annotations.NullMarked;
