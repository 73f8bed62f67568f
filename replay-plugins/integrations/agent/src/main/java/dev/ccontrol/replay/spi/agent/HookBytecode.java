package dev.ccontrol.replay.spi.agent;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Writes the class files that {@link JdkHooks} needs. */
final class HookBytecode {
  static final String FIELD = "handler";

  private static final String OBJECT = "java/lang/Object";
  private static final String HANDLE = "java/lang/invoke/MethodHandle";

  /** Where a class file has its version (JVMS 4.1). */
  private static final int VERSION_OFFSET = 4;

  private HookBytecode() {}

  /** Returns a class with nothing but a public static method handle named {@link #FIELD}. */
  static byte[] holder(String name) {
    var writer = new ClassWriter(0);
    writer.visit(
        Opcodes.V17,
        Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL,
        name.replace('.', '/'),
        null,
        OBJECT,
        null);
    writer.visitField(
        Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, FIELD, "L" + HANDLE + ";", null, null);
    return writer.toByteArray();
  }

  /**
   * Returns the class with a call of the holder's handler at the top of a method; null if it has no
   * such method.
   */
  static byte @Nullable [] withCall(
      byte[] original, String method, String descriptor, String holder) {
    // ASM refuses versions that are newer than itself, though it can copy what it does not know.
    int version = ByteBuffer.wrap(original).getInt(VERSION_OFFSET);
    var reader = new ClassReader(withVersion(original.clone(), Opcodes.V17));
    var writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
    var visitor =
        new ClassVisitor(Opcodes.ASM9, writer) {
          boolean found;

          @Override
          public MethodVisitor visitMethod(
              int access,
              String name,
              String types,
              @Nullable String signature,
              String @Nullable [] exceptions) {
            MethodVisitor body = super.visitMethod(access, name, types, signature, exceptions);
            if (!name.equals(method) || !types.equals(descriptor)) {
              return body;
            }
            found = true;
            return new CallInserter(
                body, holder, name, (access & Opcodes.ACC_STATIC) != 0, Type.getMethodType(types));
          }
        };
    reader.accept(visitor, 0);
    return visitor.found ? withVersion(writer.toByteArray(), version) : null;
  }

  private static byte[] withVersion(byte[] classFile, int version) {
    return ByteBuffer.wrap(classFile).putInt(VERSION_OFFSET, version).array();
  }

  /**
   * Inserts {@code var result = Holder.handler.invoke(subject); if (result != null) return
   * result;}.
   */
  private static final class CallInserter extends MethodVisitor {
    private final String holder;
    private final String method;
    private final boolean isStatic;
    private final Type type;

    CallInserter(MethodVisitor body, String holder, String method, boolean isStatic, Type type) {
      super(Opcodes.ASM9, body);
      this.holder = holder;
      this.method = method;
      this.isStatic = isStatic;
      this.type = type;
    }

    /** Pushes the subject, and returns its type. */
    private Type loadSubject() {
      if (isStatic && type.getArgumentCount() == 0) {
        visitLdcInsn(method);
        return Type.getObjectType(OBJECT);
      }
      Type subject = isStatic ? type.getArgumentTypes()[0] : Type.getObjectType(OBJECT);
      visitVarInsn(subject.getOpcode(Opcodes.ILOAD), 0);
      return subject;
    }

    @Override
    public void visitCode() {
      super.visitCode();
      visitFieldInsn(Opcodes.GETSTATIC, holder.replace('.', '/'), FIELD, "L" + HANDLE + ";");
      Type subject = loadSubject();
      Type returned = type.getReturnType();
      visitMethodInsn(
          Opcodes.INVOKEVIRTUAL,
          HANDLE,
          "invoke",
          Type.getMethodDescriptor(Type.getObjectType(OBJECT), subject),
          false);
      if (returned.getSort() == Type.OBJECT) {
        var proceed = new Label();
        visitInsn(Opcodes.DUP);
        visitJumpInsn(Opcodes.IFNULL, proceed);
        visitTypeInsn(Opcodes.CHECKCAST, returned.getInternalName());
        visitInsn(Opcodes.ARETURN);
        visitLabel(proceed);
        visitFrame(Opcodes.F_SAME1, 0, null, 1, new Object[] {OBJECT});
      }
      visitInsn(Opcodes.POP);
    }
  }
}
