package dev.ccontrol.replay.internal.picture;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/** Writes a PNG file (ISO/IEC 15948) of unfiltered 8-bit RGB lines. */
final class PngEncoder {
  private static final byte[] SIGNATURE = {(byte) 0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
  private static final byte BIT_DEPTH = 8;
  private static final byte TRUECOLOR = 2;
  private static final byte NO_FILTER = 0;

  private final ByteArrayOutputStream file = new ByteArrayOutputStream();
  private final PortableDeflater deflater = new PortableDeflater();
  private final int width;

  PngEncoder(int width, int height) {
    this.width = width;
    file.writeBytes(SIGNATURE);
    // The last three bytes stay 0: the standard compression and filters, and no interlacing.
    chunk(
        "IHDR",
        ByteBuffer.allocate(13).putInt(width).putInt(height).put(BIT_DEPTH).put(TRUECOLOR).array());
  }

  /** Adds the first {@code count} lines of these pixels, which are each {@code 0xRRGGBB}. */
  void addLines(int[] pixels, int count) {
    byte[] lines = new byte[count * (1 + 3 * width)];
    int at = 0;
    for (int y = 0; y < count; y++) {
      lines[at++] = NO_FILTER;
      for (int x = 0; x < width; x++) {
        int rgb = pixels[y * width + x];
        lines[at++] = (byte) (rgb >> 16);
        lines[at++] = (byte) (rgb >> 8);
        lines[at++] = (byte) rgb;
      }
    }
    deflater.add(lines);
  }

  byte[] finish() {
    chunk("IDAT", deflater.finish());
    chunk("IEND", new byte[0]);
    return file.toByteArray();
  }

  private void chunk(String type, byte[] data) {
    ByteBuffer chunk = ByteBuffer.allocate(12 + data.length);
    chunk.putInt(data.length).put(type.getBytes(US_ASCII)).put(data);
    var crc = new CRC32();
    crc.update(chunk.array(), 4, 4 + data.length);
    file.writeBytes(chunk.putInt((int) crc.getValue()).array());
  }
}
