package dev.ccontrol.replay.cli.packaging;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Replaces the lambdas in the distribution's jar with ordinary classes. Java links a lambda when it
 * is first reached, which takes several times as long as loading a class from the class-data
 * archive, and in all a fifth of a short run. The libraries that Maven installs are left as they
 * were compiled, and the command line works without this step.
 */
public final class LambdaCompiler extends ClassVisitor {
  /**
   * The code that start-up runs. The agent is left alone, since it moves classes between loaders.
   */
  private static final Pattern WANTED =
      Pattern.compile("/(dev/ccontrol|com/google/inject)/(?!.*/agent/).*\\.class");

  private final ClassReader owner;
  private final List<Lambda> lambdas = new ArrayList<>();

  private LambdaCompiler(ClassReader owner, ClassWriter next) {
    super(Opcodes.ASM9, next);
    this.owner = owner;
  }

  /** Takes the path of the jar, and changes it in place. */
  public static void main(String[] args) throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(args[0]));
        Stream<Path> entries = Files.walk(jar.getPath("/"))) {
      for (Path file :
          entries.filter(each -> WANTED.matcher(each.toString()).matches()).sorted().toList()) {
        FileTime time = Files.getLastModifiedTime(file);
        for (Map.Entry<String, byte[]> made : compile(Files.readAllBytes(file)).entrySet()) {
          Files.setLastModifiedTime(
              Files.write(jar.getPath(made.getKey() + ".class"), made.getValue()), time);
        }
      }
    }
  }

  /**
   * Returns, by internal name, a changed class and those of its lambdas; none if it has no lambda.
   */
  static Map<String, byte[]> compile(byte[] classFile) {
    var reader = new ClassReader(classFile);
    var writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    var compiler = new LambdaCompiler(reader, writer);
    reader.accept(compiler, 0);
    var classes = new TreeMap<String, byte[]>();
    for (Lambda lambda : compiler.lambdas) {
      lambda.addBridge(writer);
      classes.put(lambda.className(), lambda.classFile());
    }
    if (!classes.isEmpty()) {
      classes.put(reader.getClassName(), writer.toByteArray());
    }
    return classes;
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    return new MethodVisitor(
        api, super.visitMethod(access, name, descriptor, signature, exceptions)) {
      @Override
      public void visitInvokeDynamicInsn(
          String method, String factory, Handle bootstrap, Object... args) {
        Lambda lambda =
            bootstrap.getOwner().equals("java/lang/invoke/LambdaMetafactory")
                    && bootstrap.getName().equals("metafactory")
                ? new Lambda(
                    owner,
                    lambdas.size(),
                    method,
                    Type.getMethodType(factory),
                    (Type) args[0],
                    (Handle) args[1],
                    (Type) args[2])
                : null;
        if (lambda != null && lambda.needsOnlyCasts()) {
          lambdas.add(lambda);
          super.visitMethodInsn(
              Opcodes.INVOKESTATIC, lambda.className(), Lambda.FACTORY, factory, false);
        } else {
          super.visitInvokeDynamicInsn(method, factory, bootstrap, args);
        }
      }
    };
  }
}
