package dev.surety.core.value;

import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javax.annotation.Nullable;

/**
 * The characters of texts, counted from zero, and laws about all of them.
 *
 * <p>The solver sees no quantifier. A law is stated at each position that is read, and a read is
 * passed on to every text that shares characters with its own or is compared with it. That is cut
 * off at a fixed amount of work, which can lose a proof but never make a false one.
 */
public final class Characters {
  private static final int MAX_STEPS = 1_500;
  private static final int MAX_HOPS = 10;

  /** The hops that a read of less promise starts with, so that it is passed on last. */
  private static final int GLANCE = 4;

  /** The longest constant whose characters are used. */
  public static final int MAX_SPELLED = 48;

  private final TextTheory texts;
  private final Formula formula;
  private final Offsets offsets;
  private final Map<Term, Node> nodes = new HashMap<>();
  private final Set<Term> reads = new LinkedHashSet<>();
  private final Set<List<Object>> seen = new HashSet<>();
  private final TreeMap<Integer, Deque<Read>> waiting = new TreeMap<>();
  private final Deque<Runnable> due = new ArrayDeque<>();
  private final TextUses uses;
  private final Set<Term> defined = new HashSet<>();
  private int steps;

  /** The read on whose account a law is being stated. */
  @Nullable private Read cause;

  private static final class Read {
    final Term text;
    final Term index;
    final int hops;

    /** Whether a search may start here. Those that a search reads itself would never end. */
    final boolean startsSearch;

    Read(Term text, Term index, int hops, boolean startsSearch) {
      this.text = text;
      this.index = index;
      this.hops = hops;
      this.startsSearch = startsSearch;
    }
  }

  private static final class Node {
    final List<Read> reads = new ArrayList<>();
    final List<Consumer<Read>> listeners = new ArrayList<>();

    /** What to do once anything is known of the text's characters; null after that. */
    @Nullable List<Runnable> onWaking = new ArrayList<>();
  }

  Characters(TextTheory texts) {
    this.texts = texts;
    this.formula = texts.formula();
    this.offsets = new Offsets(texts);
    this.uses = new TextUses(texts, this);
  }

  /** The code point at a position. Outside the text it means nothing. */
  public Term at(Term text, Term index) {
    int[] known = codePoints(text);
    if (known != null) {
      Term position = offsets.normal(index);
      Term character = Term.of(known.length == 0 ? 0 : known[0]);
      for (int i = 1; i < known.length; i++) {
        character = position.ge(i).ite(Term.of(known[i]), character);
      }
      return character;
    }
    return cause == null
        ? read(text, index, 0, true)
        : read(text, index, cause.hops + 1, cause.startsSearch);
  }

  /** A position, in the form in which it is read. */
  public Term position(Term offset) {
    return offsets.normal(offset);
  }

  /** Has the laws stated at a position, if there is work to spare. */
  void glance(Term text, Term index) {
    read(text, index, GLANCE, true);
  }

  /** States a law of each position in a text. */
  public void everywhere(Term text, UnaryOperator<Term> law) {
    listen(text, read -> formula.axiom(isInside(text, read.index).implies(law.apply(read.index))));
  }

  /** States a law of each position in a text that itself reads further positions of that text. */
  public void searching(Term text, UnaryOperator<Term> law) {

    listen(
        text,
        read -> {
          if (read.startsSearch) {
            cause = new Read(text, read.index, read.hops, false);
            formula.axiom(law.apply(read.index));
          }
        });
  }

  /** States that where a condition holds, {@code part} stands in {@code whole} at an offset. */
  public void embed(Term condition, Term part, Term whole, Term offset) {
    listen(whole, read -> at(part, read.index.minus(offset)));
    everywhere(part, index -> condition.implies(at(part, index).eq(at(whole, index.plus(offset)))));
  }

  /** Has the positions that are read in either text read in the other too. */
  public void align(Term first, Term second) {
    follow(first, second);
    follow(second, first);
  }

  /** States the axioms of a term before the next query, unless they have been stated. */
  public Term define(Term term, Runnable axioms) {
    if (defined.add(term)) {
      due.add(axioms);
    }
    return term;
  }

  /** A computed text, whose axioms are stated once another term is made of it. */
  public Term derive(String function, List<Term> arguments, Consumer<Term> axioms) {
    Term text = formula.apply(function, function, TermSort.REAL, arguments);
    if (defined.add(text)) {
      uses.onFirstUse(text, () -> due.add(() -> axioms.accept(text)));
    }
    return text;
  }

  private Term isInside(Term text, Term index) {
    return index.ge(0).and(index.lt(texts.length(text)));
  }

  private Term read(Term text, Term offset, int hops, boolean startsSearch) {
    Term index = offsets.normal(offset);
    Term character = formula.apply("char_at", TermSort.INT, text, index);
    if (hops <= MAX_HOPS
        && seen.add(List.of(character, startsSearch))
        && !offsets.isOutside(text, index)) {
      waiting
          .computeIfAbsent(hops, key -> new ArrayDeque<>())
          .add(new Read(text, index, hops, startsSearch));
    }
    return character;
  }

  @Nullable
  private int[] codePoints(Term text) {
    String known = texts.spelling(text);
    return known == null || known.length() > MAX_SPELLED ? null : known.codePoints().toArray();
  }

  private void follow(Term from, Term to) {
    onWaking(from, () -> wake(to));
    subscribe(from, read -> at(to, read.index));
  }

  private void listen(Term text, Consumer<Read> listener) {
    int[] known = codePoints(text);
    if (known == null) {
      wake(text);
      subscribe(text, listener);
      return;
    }
    for (int i = 0; i < known.length; i++) {
      Read read = new Read(text, Term.of(i), GLANCE, true);
      due.add(() -> tell(listener, read));
    }
  }

  private void subscribe(Term text, Consumer<Read> listener) {
    Node node = node(text);
    node.listeners.add(listener);
    node.reads.forEach(read -> due.add(() -> tell(listener, read)));
  }

  private void tell(Consumer<Read> listener, Read read) {
    if (steps++ < MAX_STEPS) {
      cause = read;
      listener.accept(read);
      cause = null;
    }
  }

  private Node node(Term text) {
    return nodes.computeIfAbsent(text, key -> new Node());
  }

  /** Does something once anything is known or asked of the characters of a text. */
  public void onWaking(Term text, Runnable action) {
    List<Runnable> actions = node(text).onWaking;
    if (actions == null) {
      due.add(action);
    } else {
      actions.add(action);
    }
  }

  /** Asks about the characters of a text, at no position yet. */
  public void wake(Term text) {
    Node node = node(text);
    if (node.onWaking != null) {
      due.addAll(node.onWaking);
      node.onWaking = null;
    }
  }

  Collection<Term> reads() {
    return reads;
  }

  void saturate() {
    uses.scan(true);
    while (!due.isEmpty() || (!waiting.isEmpty() && steps < MAX_STEPS)) {
      if (due.isEmpty()) {
        Map.Entry<Integer, Deque<Read>> nearest = waiting.firstEntry();
        Read read = nearest.getValue().remove();
        if (nearest.getValue().isEmpty()) {
          waiting.remove(nearest.getKey());
        }
        perform(read);
      } else {
        due.remove().run();
      }
      uses.scan(false);
    }
  }

  private void perform(Read read) {

    wake(read.text);
    reads.add(formula.apply("char_at", TermSort.INT, read.text, read.index));
    node(read.text).reads.add(read);
    List.copyOf(node(read.text).listeners).forEach(listener -> tell(listener, read));
  }
}
