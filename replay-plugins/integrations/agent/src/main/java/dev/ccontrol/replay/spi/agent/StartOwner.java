package dev.ccontrol.replay.spi.agent;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A running test, test class or interception, to which starts of programs can belong. Owners form a
 * tree, and one that has no programs of its own uses its parent's. Thread-safe.
 */
public final class StartOwner implements AutoCloseable {
  private static final Set<StartOwner> OPEN = ConcurrentHashMap.newKeySet();

  /** Decides whose programs count, and whom the threads that an owner started work for. */
  public enum Role {
    /** A test. Its programs replace its parent's, and its threads never work for another. */
    TEST,
    /**
     * A test class. Its programs replace its parent's, and its threads are shared while its tests
     * run.
     */
    SET_UP,
    /** A call of {@code Replay.intercept}. Its programs come before its parent's. */
    BLOCK,
    /** The Java agent, for which every thread works. */
    JVM
  }

  private final String name;
  private final @Nullable StartOwner parent;
  private volatile Role role = Role.SET_UP;
  private volatile @Nullable TapedPrograms own;

  private StartOwner(String name, @Nullable StartOwner parent) {
    this.name = name;
    this.parent = parent;
  }

  /** Notes that something has begun to run. This changes nothing in the JVM yet. */
  public static StartOwner open(String name, @Nullable StartOwner parent) {
    var owner = new StartOwner(name, parent);
    OPEN.add(owner);
    return owner;
  }

  /**
   * Sends this owner's starts to these tapes. The first owner that names a program instruments the
   * JVM.
   */
  public void tape(TapedPrograms programs, Role as) {
    if (!programs.names().isEmpty()) {
      StartRouter.install();
      if (as != Role.JVM) {
        ThreadOwners.install();
      }
    }
    role = as;
    own = programs;
  }

  /**
   * Has the calling thread, and those that it starts, work for this owner until the result is run.
   */
  public Runnable bindThread() {
    return ThreadOwners.bind(this);
  }

  /** Notes that it has ended. Closing again does nothing. */
  @Override
  public void close() {
    OPEN.remove(this);
  }

  boolean isOpen() {
    return OPEN.contains(this);
  }

  Role role() {
    return role;
  }

  @Nullable StartOwner parent() {
    return parent;
  }

  /** Returns whether its parent's programs apply to it too. */
  boolean inherits() {
    return own == null || role == Role.BLOCK;
  }

  /** Returns the programs that it intercepts, or did before it ended; the innermost come first. */
  List<TapedPrograms> programs() {
    var all = new ArrayList<TapedPrograms>();
    TapedPrograms mine = own;
    if (mine != null && !mine.names().isEmpty()) {
      all.add(mine);
    }
    if (inherits() && parent != null && parent.isOpen()) {
      all.addAll(parent.programs());
    }
    return all;
  }

  boolean isWithin(StartOwner outer) {
    return this == outer || (parent != null && parent.isWithin(outer));
  }

  /** Returns the open owners that have no open child. */
  static List<StartOwner> running() {
    var owners = new HashSet<>(OPEN);
    for (StartOwner owner : List.copyOf(owners)) {
      for (StartOwner outer = owner.parent; outer != null; outer = outer.parent) {
        owners.remove(outer);
      }
    }
    return List.copyOf(owners);
  }

  @Override
  public String toString() {
    return name;
  }
}
