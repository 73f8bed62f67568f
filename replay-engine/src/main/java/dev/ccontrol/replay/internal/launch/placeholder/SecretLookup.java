package dev.ccontrol.replay.internal.launch.placeholder;

import dev.ccontrol.replay.internal.conversation.Keystrokes;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.redact.MadeUpValues;
import dev.ccontrol.replay.internal.redact.SecretValues;
import dev.ccontrol.replay.tape.MaskedSecret;
import dev.ccontrol.replay.tape.Placeholder;
import dev.ccontrol.replay.tape.Tape;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a tape's secrets show as in one call, and what is accepted in their place.
 *
 * <p>A secret's value is the first of these: what this call gave, what its scope has bound, what
 * the variable that held it has now, and a made-up one. A tape in format 1 has no scope-wide
 * numbers, accepts any value and shows stars.
 */
final class SecretLookup {
  static final String STARS = "***";

  private final Tape tape;
  private final Call call;
  private final SecretValues scope;
  private final boolean formatOne;
  private final boolean inScope;

  SecretLookup(Tape tape, Call call) {
    this.tape = tape;
    this.call = call;
    this.scope = call.secretValues();
    this.formatOne = tape.formatVersion() < 2;
    this.inScope =
        !formatOne && tape.meta().scope() != null && tape.meta().scope().equals(call.scope());
  }

  /** Returns what the tape says of a secret. A placeholder written by hand may be in no list. */
  private MaskedSecret entry(int number) {
    for (MaskedSecret secret : tape.meta().redacted()) {
      if (secret.number() == number) {
        return secret;
      }
    }
    return new MaskedSecret(number, "secret", null, false);
  }

  /** Returns what output shows for a secret. */
  String shown(int number, @Nullable String check, Bindings bindings) {
    return resolve(entry(number), check, bindings).value();
  }

  private SecretValues.Binding resolve(
      MaskedSecret secret, @Nullable String check, Bindings bindings) {
    String given = bindings.get(secret.number());
    SecretValues.Binding bound = inScope ? scope.get(secret.number()) : null;
    if (given == null && bound != null) {
      return bound;
    }
    String value = given != null ? given : fromVariable(secret);
    if (value != null && (given != null || check == null || hasCheck(value, check))) {
      return binding(secret, check, value, false);
    }
    if (formatOne) {
      return binding(secret, check, STARS, false);
    }
    // An encoding of an encoding is not followed, so that an edited tape cannot make a loop.
    if (secret.encodes() > 0 && entry(secret.encodes()).encodes() == 0) {
      SecretValues.Binding plain = resolve(entry(secret.encodes()), null, bindings);
      return binding(secret, check, MadeUpValues.base64(plain.value()), plain.madeUp());
    }
    return binding(secret, check, MadeUpValues.of(secret.number(), check, secret.form()), true);
  }

  private SecretValues.Binding binding(
      MaskedSecret secret, @Nullable String check, String value, boolean madeUp) {
    return new SecretValues.Binding(
        call.context().id(), value, secret.kind(), check != null, madeUp);
  }

  private @Nullable String fromVariable(MaskedSecret secret) {
    String value = secret.env() == null ? null : call.environment().get(secret.env());
    return value == null || value.isEmpty() ? null : value;
  }

  private @Nullable String fromAnotherCall(int number) {
    SecretValues.Binding bound = inScope ? scope.get(number) : null;
    return bound == null || bound.callId().equals(call.context().id()) ? null : bound.value();
  }

  /** Returns whether a value has a check, either as it is or once its backspaces are applied. */
  private boolean hasCheck(String value, String check) {
    return scope.check().of(value).equals(check)
        || scope.check().of(Keystrokes.corrected(value)).equals(check);
  }

  /**
   * Returns the gap that a secret leaves in arguments or input.
   *
   * @param whole whether the secret is the whole text
   */
  Wildcards.Gap gap(Placeholder placeholder, boolean whole) {
    int number = placeholder.secretNumber();
    MaskedSecret secret = entry(number);
    String without = secret.spaces() ? "" : whole ? "\r\n" : " \t\n\u000b\f\r";
    String check = placeholder.check();
    if (check != null) {
      return Wildcards.Gap.ofSecret(
          number,
          without,
          value -> hasCheck(value, check),
          value -> call.isDeclaredSecret(value) || (formatOne && value.equals(STARS)));
    }
    String other = fromAnotherCall(number);
    String required = other != null || formatOne ? other : fromVariable(secret);
    if (required != null) {
      return Wildcards.Gap.ofSecret(number, "", value -> false, required::equals);
    }
    return Wildcards.Gap.ofSecret(
        number,
        without,
        value -> false,
        value ->
            !MadeUpValues.WORD.equals(secret.form())
                || value.equals(MadeUpValues.of(number, null, null)));
  }

  /** Says why a secret did not accept what stood in its place, and what to do. */
  String restriction(Placeholder placeholder) {
    String name = Placeholder.forSecret(placeholder.secretNumber(), placeholder.check());
    MaskedSecret secret = entry(placeholder.secretNumber());
    if (placeholder.check() != null) {
      return name
          + " may be a name rather than a credential, so it matches only the recorded value. If it is a"
          + " credential, declare the value that you pass, with --secret-env or --secret.";
    }
    if (fromAnotherCall(secret.number()) != null) {
      return "An earlier call of this scope showed or was given another value for "
          + name
          + ", and the recording had the same value in both. Pass that value on.";
    }
    return name
        + " was the value of "
        + Objects.toString(secret.env(), "a variable")
        + " when it was recorded. Set that variable to the value that you pass.";
  }

  /** Tells the scope the value that this call has used for a secret. */
  void share(int number, @Nullable String check, Bindings bindings) {
    if (formatOne) {
      return;
    }
    MaskedSecret secret = entry(number);
    SecretValues.Binding binding = resolve(secret, check, bindings);
    scope.bind(number, binding);
    if (secret.encodes() > 0
        && entry(secret.encodes()).encodes() == 0
        && binding.value().equals(MadeUpValues.base64(shown(secret.encodes(), null, bindings)))) {
      share(secret.encodes(), null, bindings);
    }
  }
}
