package dev.ccontrol.replay.builtins.internal.encrypt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.store.TapeFilter;
import dev.ccontrol.replay.text.Bytes;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AesGcmFilterTest {
  private static final Map<String, String> KEY = Map.of("CCONTROL_TAPE_KEY", "ab".repeat(32));
  private static final Bytes DOCUMENT = Bytes.utf8("{ meta: { program: 'é' } }\n".repeat(9));

  private final TapeFilter filter = new AesGcmFilter();
  private final String stored = filter.encode(DOCUMENT, KEY).text();

  @Test
  void eachEncryptionDiffersAndSurvivesAWindowsCheckout() {
    assertThat(stored)
        .matches("ccontrol-encrypted-tape v1\n[A-Za-z0-9+/=\n]+")
        .isNotEqualTo(filter.encode(DOCUMENT, KEY).text());
    assertThat(filter.decode(Bytes.utf8("\ufeff" + stored.replace("\n", "\r\n")), KEY))
        .isEqualTo(DOCUMENT);
  }

  @Test
  void plainDocumentsPassThrough() {
    assertThat(filter.encode(DOCUMENT, Map.of("CCONTROL_TAPE_KEY", ""))).isSameAs(DOCUMENT);
    assertThat(filter.decode(DOCUMENT, KEY)).isSameAs(DOCUMENT);
  }

  @ParameterizedTest
  @ValueSource(ints = {26, 40, 200})
  void aTapeCutShortIsCalledDamaged(int length) {
    assertThatThrownBy(() -> filter.decode(Bytes.utf8(stored.substring(0, length)), KEY))
        .hasMessageStartingWith("E_TAPE_INVALID: the encrypted tape is damaged");
  }

  @Test
  void aNewerFormatIsNamed() {
    assertThatThrownBy(() -> filter.decode(Bytes.utf8(stored.replaceFirst("v1", "v2")), KEY))
        .hasMessageContainingAll("v2", "Upgrade");
  }
}
