package dev.ccontrol.replay.cli.packaging;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * One lambda or method reference, as the arguments of {@link
 * java.lang.invoke.LambdaMetafactory#metafactory} describe it. Its class keeps the captured values,
 * and passes them with its method's arguments to a <em>bridge</em>: a static method in the owner,
 * which may call what is private there.
 *
 * @param owner the class in which it is written
 * @param number its number in that class
 * @param method the name of the interface's method
 * @param factory takes the captured values, and returns the interface
 * @param erased the type of the interface's method
 * @param target the method or constructor that it calls
 * @param specific the type of the interface's method with its type arguments filled in
 */
record Lambda(
    ClassReader owner,
    int number,
    String method,
    Type factory,
    Type erased,
    Handle target,
    Type specific) {
  /** The static method of its class that makes an instance. */
  static final String FACTORY = "of";

  private static final String OBJECT = "java/lang/Object";

  String className() {
    return owner.getClassName() + "$$Compiled" + number;
  }

  /**
   * Returns whether no value is boxed, unboxed or widened on the way. Other lambdas are left to
   * Java.
   */
  boolean needsOnlyCasts() {
    List<Type> given = withCaptured(erased);
    var wanted = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
    if (target.getTag() != Opcodes.H_INVOKESTATIC && !constructs()) {
      wanted.add(0, Type.getObjectType(target.getOwner()));
    }
    Type result =
        constructs() ? Type.getObjectType(target.getOwner()) : Type.getReturnType(target.getDesc());
    return IntStream.range(0, given.size()).allMatch(i -> casts(given.get(i), wanted.get(i)))
        && (erased.getReturnType().equals(Type.VOID_TYPE) || casts(result, erased.getReturnType()));
  }

  private static boolean casts(Type from, Type to) {
    return from.equals(to) || (isReference(from) && isReference(to));
  }

  private static boolean isReference(Type type) {
    return type.getSort() == Type.OBJECT || type.getSort() == Type.ARRAY;
  }

  private boolean constructs() {
    return target.getTag() == Opcodes.H_NEWINVOKESPECIAL;
  }

  private boolean inInterface() {
    return (owner.getAccess() & Opcodes.ACC_INTERFACE) != 0;
  }

  private List<Type> withCaptured(Type methodType) {
    return Stream.concat(
            Stream.of(factory.getArgumentTypes()), Stream.of(methodType.getArgumentTypes()))
        .toList();
  }

  private String bridgeName() {
    return "lambda$bridge$" + number;
  }

  private String bridgeDescriptor() {
    return Type.getMethodDescriptor(
        erased.getReturnType(), withCaptured(erased).toArray(Type[]::new));
  }

  void addBridge(ClassVisitor ownersWriter) {
    int access =
        Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC | (inInterface() ? Opcodes.ACC_PUBLIC : 0);
    MethodVisitor code =
        ownersWriter.visitMethod(access, bridgeName(), bridgeDescriptor(), null, null);
    if (constructs()) {
      code.visitTypeInsn(Opcodes.NEW, target.getOwner());
      code.visitInsn(Opcodes.DUP);
    }
    loadArguments(code, 0, withCaptured(erased), withCaptured(specific));
    int call =
        switch (target.getTag()) {
          case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
          case Opcodes.H_INVOKEVIRTUAL -> Opcodes.INVOKEVIRTUAL;
          case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
          default -> Opcodes.INVOKESPECIAL;
        };
    code.visitMethodInsn(
        call, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
    if (isReference(erased.getReturnType())) {
      code.visitTypeInsn(Opcodes.CHECKCAST, erased.getReturnType().getInternalName());
    }
    end(code, erased.getReturnType());
  }

  byte[] classFile() {
    var writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(
        Opcodes.V17,
        Opcodes.ACC_FINAL | Opcodes.ACC_SUPER | Opcodes.ACC_SYNTHETIC,
        className(),
        null,
        OBJECT,
        new String[] {factory.getReturnType().getInternalName()});
    List<Type> captured = List.of(factory.getArgumentTypes());
    List<Type> parameters = List.of(erased.getArgumentTypes());
    String constructorType = Type.getMethodDescriptor(Type.VOID_TYPE, factory.getArgumentTypes());

    MethodVisitor constructor = writer.visitMethod(0, "<init>", constructorType, null, null);
    constructor.visitVarInsn(Opcodes.ALOAD, 0);
    constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, OBJECT, "<init>", "()V", false);
    MethodVisitor call =
        writer.visitMethod(Opcodes.ACC_PUBLIC, method, erased.getDescriptor(), null, null);
    int slot = 1;
    for (Type type : captured) {
      String field = "captured" + slot;
      writer.visitField(Opcodes.ACC_FINAL, field, type.getDescriptor(), null, null);
      constructor.visitVarInsn(Opcodes.ALOAD, 0);
      constructor.visitVarInsn(type.getOpcode(Opcodes.ILOAD), slot);
      constructor.visitFieldInsn(Opcodes.PUTFIELD, className(), field, type.getDescriptor());
      call.visitVarInsn(Opcodes.ALOAD, 0);
      call.visitFieldInsn(Opcodes.GETFIELD, className(), field, type.getDescriptor());
      slot += type.getSize();
    }
    end(constructor, Type.VOID_TYPE);
    loadArguments(call, 1, parameters, parameters);
    call.visitMethodInsn(
        Opcodes.INVOKESTATIC,
        owner.getClassName(),
        bridgeName(),
        bridgeDescriptor(),
        inInterface());
    end(call, erased.getReturnType());

    MethodVisitor make =
        writer.visitMethod(Opcodes.ACC_STATIC, FACTORY, factory.getDescriptor(), null, null);
    make.visitTypeInsn(Opcodes.NEW, className());
    make.visitInsn(Opcodes.DUP);
    loadArguments(make, 0, captured, captured);
    make.visitMethodInsn(Opcodes.INVOKESPECIAL, className(), "<init>", constructorType, false);
    end(make, factory.getReturnType());
    return writer.toByteArray();
  }

  private static void loadArguments(
      MethodVisitor code, int firstSlot, List<Type> types, List<Type> castTo) {
    int slot = firstSlot;
    for (int i = 0; i < types.size(); i++) {
      code.visitVarInsn(types.get(i).getOpcode(Opcodes.ILOAD), slot);
      if (!types.get(i).equals(castTo.get(i))) {
        code.visitTypeInsn(Opcodes.CHECKCAST, castTo.get(i).getInternalName());
      }
      slot += types.get(i).getSize();
    }
  }

  private static void end(MethodVisitor code, Type result) {
    code.visitInsn(result.getOpcode(Opcodes.IRETURN));
    code.visitMaxs(0, 0);
  }
}
