package dev.ccontrol.replay.text.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ByteRunsTest {
  @Test
  void everyByteIsToldApartAtEveryPlace() {
    for (byte filler : new byte[] {' ', '#', ']', '~'}) {
      for (int value = 0; value < 256; value++) {
        for (int place = 1; place < 20; place++) {
          byte[] bytes = new byte[21];
          Arrays.fill(bytes, filler);
          bytes[place] = (byte) value;
          boolean plain = value >= 0x20 && value <= 0x7e && value != '"' && value != '\\';
          assertThat(ByteRuns.plain(bytes, 1, 20)).isEqualTo(plain ? 20 : place);
          assertThat(ByteRuns.until((byte) 0x1b, bytes, 1, 20))
              .isEqualTo(value == 0x1b ? place : 20);
        }
      }
    }
  }
}
