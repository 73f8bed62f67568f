package dev.ccontrol.replay.internal.redact;

import dev.ccontrol.replay.internal.redact.rules.ValueShape;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.tape.Echo;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Placeholder;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeKind;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.text.Bytes;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The secrets of one session or scope. A value learned anywhere is masked everywhere. Thread-safe.
 * Every method throws {@code E_REDACTION} if a redactor fails.
 */
public final class Secrets {
  static final String MASK = "***";

  private static final String DECLARED = "declared";
  private static final Bytes LINE_BREAK = Bytes.utf8("\n");

  private final SecretRules rules;
  private final Detector detector;
  private final Map<List<String>, Secret> known = new LinkedHashMap<>();
  private final SecretValues secretValues;
  private final FileSecrets files;
  private int changes;
  private @Nullable SecretFinder finder;
  private WeakReference<@Nullable Tape> lastLearned = new WeakReference<>(null);

  /** Starts with the values that the rules declare. */
  public Secrets(SecretRules rules) {
    this(rules, new SecretValues(), null);
  }

  private Secrets(
      SecretRules rules, SecretValues secretValues, @Nullable FileSecrets originalFiles) {
    this.rules = rules;
    this.secretValues = secretValues;
    this.detector = new Detector(rules);
    this.files = new FileSecrets(this, detector, originalFiles);
    new TreeSet<>(rules.values()).forEach(value -> add(new Secret(value, DECLARED, null, false)));
  }

  Detector detector() {
    return detector;
  }

  public FileSecrets files() {
    return files;
  }

  public SecretValues secretValues() {
    return secretValues;
  }

  /** Returns whether the user has declared a value, or one of these variables that holds it. */
  public boolean isDeclared(String value, Map<String, String> variables) {
    return rules.values().contains(value)
        || rules.secretEnv().stream().anyMatch(name -> value.equals(variables.get(name)));
  }

  /** Learns a credential that was seen in no particular place, unless it is a default password. */
  public void learnCredential(String value) {
    learnUnlessDefault(new Secret(value, HiddenInputs.KIND, null, false));
  }

  private void learnUnlessDefault(Secret secret) {
    if (!secret.value().chars().allMatch(c -> c == '*')
        && !ValueShape.isDefaultPassword(secret.value())) {
      addWhole(secret);
    }
  }

  /** Learns what was typed at a tape's password prompts, or unseen. */
  public void learnTyped(Tape tape) {
    learnPlaced(HiddenInputs.in(tape));
  }

  private void learnPlaced(List<PlacedSecret> found) {
    found.stream()
        .filter(placed -> !placed.onlyHere())
        .forEach(placed -> addWhole(placed.secret()));
  }

  /** Returns the secrets that are masked only at their places in this tape. */
  private static List<PlacedSecret> onlyIn(Tape tape) {
    return Stream.concat(HiddenInputs.in(tape).stream(), CredentialCommands.in(tape).stream())
        .filter(PlacedSecret::onlyHere)
        .toList();
  }

  /** Learns the secrets in a launch's arguments and in all the variables that its program gets. */
  public void learn(Launch launch, Map<String, String> wholeEnvironment) {
    var variables = new TreeMap<>(wholeEnvironment);
    variables.putAll(launch.env());
    // The caller's own first, so that a value held by two variables is named after the stored one.
    learnVariables(launch.env());
    learnVariables(variables);
    learnArguments(launch.programName(), launch.args());
  }

  /** Learns the values of those variables that the user has named as secret. */
  public void learnDeclared(Map<String, String> variables) {
    var declared = new TreeMap<>(variables);
    declared.keySet().retainAll(rules.secretEnv());
    declared.values().forEach(value -> add(new Secret(value, DECLARED, null, false)));
  }

  /** Learns the secrets anywhere in a tape. */
  public void learn(Tape tape) {
    synchronized (this) {
      if (lastLearned.refersTo(tape)) {
        return;
      }
    }
    secretValues.reserve(tape);
    TapeMeta meta = tape.meta();
    learnVariables(Objects.requireNonNullElse(meta.env(), Map.of()));
    learnArguments(meta.programName(), meta.args());
    learnTyped(tape);
    learnPlaced(CredentialCommands.in(tape));
    boolean terminal = meta.kind() != TapeKind.PIPES;
    detector.scan(input(tape), terminal).forEach(this::add);
    for (Channel channel : Channel.values()) {
      detector.scan(output(tape, channel), terminal).forEach(this::addPrinted);
    }
    tape.exchanges().stream()
        .flatMap(exchange -> Stream.of(exchange.pre().prompt(), exchange.pre().stateHash()))
        .filter(Objects::nonNull)
        .distinct()
        .forEach(this::learnText);
    FreeTextFields.change(tape, this::learnFreeText);
    files.learn(tape);
    synchronized (this) {
      lastLearned = new WeakReference<>(tape);
    }
  }

  /**
   * Learns a tape's secrets and puts numbered placeholders in place of all that are known. Those it
   * has already stay as they are. A tape with nothing to mask is returned itself.
   */
  public Tape mask(Tape tape) {
    return mask(tape, secret -> true);
  }

  /** Masks a recording, and binds a secret to a variable only if that held it in this very call. */
  public Tape mask(Tape tape, Map<String, String> environment) {
    return mask(tape, secret -> secret.value().equals(environment.get(secret.env())));
  }

  private Tape mask(Tape tape, Predicate<Secret> isInItsVariable) {
    learn(tape);
    List<PlacedSecret> placed = onlyIn(tape);
    Tape safe = files.withSafeDigests(tape);
    if (finder().isEmpty() && placed.isEmpty()) {
      return tape;
    }
    Tape source = tape.formatVersion() == 0 ? Lookalikes.escape(safe) : safe;
    return new TapeMasker(source, finder(), placed, secretValues, isInItsVariable)
        .masked()
        .orElse(safe.equals(tape) ? tape : safe);
  }

  /** Puts {@code ***} in place of the known secrets in a message, and of any others found in it. */
  public String mask(String text) {
    return MessageMasker.mask(text, detector, finder());
  }

  /** Learns all that another scope knows, and the values that its replays made up. */
  public void inherit(Secrets other) {
    other.all().forEach(this::add);
    secretValues.inheritMadeUp(other.secretValues);
  }

  /** Learns those of another scope's credentials that are too long to occur here by chance. */
  public void learnLongCredentialsOf(Secrets other) {
    other.all().stream().filter(Secrets::isLongCredential).forEach(this::add);
  }

  /** Returns the values of the known credentials that are too long to occur by chance. */
  List<String> longCredentials() {
    return all().stream().filter(Secrets::isLongCredential).map(Secret::value).toList();
  }

  private static boolean isLongCredential(Secret secret) {
    return !secret.doubtful() && !secret.onlyInContext() && secret.value().length() >= Secret.LONG;
  }

  private synchronized List<Secret> all() {
    return List.copyOf(known.values());
  }

  /** Returns a copy that learns independently from now on. */
  public synchronized Secrets copy() {
    var copy = new Secrets(rules, secretValues.copy(), files);
    known.values().forEach(copy::add);
    return copy;
  }

  /** Returns a copy that masks everywhere what a tape masks only at one place. */
  Secrets withPlacedSecretsOf(Tape tape) {
    Secrets copy = copy();
    onlyIn(tape).forEach(placed -> copy.add(placed.secret()));
    return copy;
  }

  /** Returns the edits that put stars in place of the known secrets. */
  List<Edit> edits(ByteStream text, EditFinder.Place place) {
    return finder().stars(text, place, place != EditFinder.Place.VALUE);
  }

  /** Returns the edits for the secrets that the rules find in this text, without learning them. */
  List<Edit> findings(ByteStream text, EditFinder.Place place) {
    boolean terminal = place != EditFinder.Place.VALUE;
    return SecretFinder.of(detector.scan(text, terminal)).stars(text, place, terminal);
  }

  synchronized List<String> values() {
    return known.values().stream()
        .filter(secret -> !secret.onlyInContext())
        .map(Secret::value)
        .toList();
  }

  /** Returns a number that grows whenever a masked tape could be out of date. */
  public synchronized int revision() {
    return changes;
  }

  private void learnVariables(Map<String, String> variables) {
    variables.forEach(
        (name, value) -> {
          Secret named = NamedSecrets.of(name, value, "env");
          if (rules.secretEnv().contains(name)) {
            addWhole(new Secret(value, "env", name, false));
          } else if (named != null) {
            addWhole(named.withEnv(name).foundAfter(name + "="));
          }
          // A known key shape makes a credential of a value whose name leaves a doubt.
          if (named == null || named.doubtful()) {
            for (Secret secret : detector.scan(name + "=" + value)) {
              add(secret.value().equals(value) ? secret.withEnv(name) : secret);
            }
          }
        });
  }

  void learnText(String text) {
    detector.scan(text).forEach(this::add);
  }

  private void learnArguments(String program, List<String> args) {
    NamedSecrets.inArguments(program, args).forEach(this::addWhole);
    var line = new StringBuilder(program);
    for (String arg : args) {
      learnText(arg);
      line.append(' ').append(quoted(arg));
    }
    learnText(line.toString());
  }

  /** Returns an argument as the redactors see it in a command line. */
  public static String quoted(String arg) {
    return arg.chars().anyMatch(Character::isWhitespace) ? "'" + arg + "'" : arg;
  }

  private String learnFreeText(String name, String text) {
    Secret named = NamedSecrets.of(name, text, "field");
    if (named != null) {
      addWhole(named.foundAfter(name + "="));
    }
    learnText(text);
    return text;
  }

  private static ByteStream input(Tape tape) {
    var parts = new ArrayList<Bytes>();
    for (Exchange exchange : tape.exchanges()) {
      Bytes keys = InputRewriter.keys(exchange);
      parts.add(keys);
      // A lone CR is Enter here, and not a return over the line.
      boolean goesOn =
          exchange.input() instanceof Input.Resize
              || (exchange.input() instanceof Input.Raw
                  && !keys.isEmpty()
                  && keys.get(keys.length() - 1) != '\r');
      parts.add(goesOn ? Bytes.EMPTY : LINE_BREAK);
    }
    return new ByteStream(parts);
  }

  /**
   * Returns all that a stream showed. A line that was not echoed adds a line break, so that its
   * prompt is not read as the label of the next output.
   */
  private static ByteStream output(Tape tape, Channel channel) {
    var parts = new ArrayList<Bytes>();
    int lastByte = '\n';
    for (Exchange exchange : tape.exchanges()) {
      Input input = exchange.input();
      if (input instanceof Input.Line line
          && line.echo() == Echo.NONE
          && " :=".indexOf(lastByte) >= 0) {
        parts.add(LINE_BREAK);
      } else if (input != null && channel == Channel.STDOUT) {
        parts.add(input.echoed());
      }
      for (Chunk chunk : exchange.output()) {
        if (chunk.channel() == channel && !chunk.data().isEmpty()) {
          parts.add(chunk.data());
          lastByte = chunk.data().get(chunk.data().length() - 1);
        }
      }
    }
    return new ByteStream(parts);
  }

  /**
   * Adds a secret found in output. The later words of {@code NAME=a b c} are a credential there,
   * unless the caller sent them and so may have meant a command.
   */
  private synchronized void addPrinted(Secret secret) {
    boolean partOfValue =
        secret.kind().equals(ValueShape.LATER_WORDS) && !known.containsKey(secret.key());
    add(partOfValue ? secret.asCredential() : secret);
  }

  /** Adds the whole value of a variable, an argument or a line, unless it holds a placeholder. */
  private void addWhole(Secret secret) {
    if (Placeholder.findAll(secret.value()).stream().allMatch(Placeholder::escaped)) {
      add(secret);
    }
  }

  synchronized void add(Secret secret) {
    if (secret.value().chars().allMatch(c -> c <= ' ')) {
      return;
    }
    Secret earlier = known.get(secret.key());
    Secret merged = earlier == null ? secret : earlier.mergedWith(secret);
    if (!merged.equals(earlier)) {
      known.put(secret.key(), merged);
      changes++;
      finder = null;
    }
  }

  synchronized SecretFinder finder() {
    for (SecretValues.Binding replayed : secretValues.replayed()) {
      learnUnlessDefault(new Secret(replayed.value(), replayed.kind(), null, replayed.doubtful()));
    }
    if (finder == null) {
      finder = SecretFinder.of(withoutCredentialsInChecks(known.values()));
    }
    return finder;
  }

  /**
   * Makes sure that no check is computed from a credential. A doubtful value that is part of a
   * credential becomes one, and one that holds a credential is reduced to the text around that.
   */
  private static List<Secret> withoutCredentialsInChecks(Collection<Secret> secrets) {
    List<Secret> credentials = secrets.stream().filter(secret -> !secret.doubtful()).toList();
    if (credentials.isEmpty() || credentials.size() == secrets.size()) {
      return List.copyOf(secrets);
    }
    var finder = SecretFinder.of(credentials);
    String all = credentials.stream().map(Secret::value).collect(Collectors.joining("\0"));
    var result = new ArrayList<>(credentials);
    for (Secret secret : secrets) {
      if (!secret.doubtful()) {
        continue;
      }
      ByteStream value = ByteStream.of(secret.value());
      List<Edit> inside = finder.edits(value, EditFinder.Place.VALUE, false, occurrence -> "\0");
      if (inside.isEmpty()) {
        result.add(
            secret.value().length() >= Secret.LONG && all.contains(secret.value())
                ? secret.asCredential()
                : secret);
      } else {
        for (String rest : EditApplier.apply(value.part(0), inside).text().split("\0", -1)) {
          if (rest.strip().length() >= Secret.LONG) {
            result.add(new Secret(rest.strip(), secret.kind(), null, true));
          }
        }
      }
    }
    return result;
  }
}
