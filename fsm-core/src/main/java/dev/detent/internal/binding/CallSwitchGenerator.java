package dev.detent.internal.binding;

import dev.detent.Action;
import dev.detent.Call;
import dev.detent.Guard;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Writes a {@link CallSwitch} as a hidden class, which is unloaded with its workflow. No name or text of the user's is
 * in the class. With three operations, it is:
 *
 * <pre>{@code
 * static final Object run0 = ..., run1 = ..., run2 = ...;
 *
 * void run(int number, Call call) {
 *     if (number < 1) ((Action) run0).run(call);
 *     else if (number < 2) ((Action) run1).run(call);
 *     else ((Action) run2).run(call);
 * }
 * }</pre>
 *
 * <p>The method chooses by halving, because the jump of a table switch is predicted as badly as a call with many
 * targets.
 */
final class CallSwitchGenerator {
    private static final String PARENT = Type.getInternalName(CallSwitch.class);
    private static final String NAME = PARENT + "OfWorkflow";
    private static final String OBJECT = Type.getDescriptor(Object.class);
    private static final String CALL = Type.getDescriptor(Call.class);
    private static final String HANDLES = Type.getInternalName(MethodHandles.class);
    private static final String LOOKUP = Type.getDescriptor(MethodHandles.Lookup.class);

    private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);

    /** The class's data, and the name of the field for each of its items. */
    private final List<Object> constants = new ArrayList<>();

    private final List<String> fields = new ArrayList<>();

    private CallSwitchGenerator() {}

    @SuppressWarnings("unchecked") // The class only passes a call on to guards and actions of these types.
    static <S, E, C> CallSwitch<S, E, C> generate(List<Object> guards, List<Object> operations) {
        CallSwitchGenerator generator = new CallSwitchGenerator();
        generator.writer.visit(Opcodes.V17, Opcodes.ACC_FINAL | Opcodes.ACC_SUPER, NAME, null, PARENT, null);
        generator.addSwitch(Guard.class, "test", Type.BOOLEAN_TYPE, guards);
        generator.addSwitch(Action.class, "run", Type.VOID_TYPE, operations);
        generator.addInitializers();
        try {
            return (CallSwitch<S, E, C>) MethodHandles.lookup()
                    .defineHiddenClassWithClassData(generator.writer.toByteArray(), generator.constants, true)
                    .lookupClass()
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException refused) {
            throw new LinkageError("the class of a workflow's calls cannot be made", refused);
        }
    }

    /** Adds the method that has the name of the interface's own. One that has no targets is never called. */
    private void addSwitch(Class<?> type, String name, Type result, List<Object> targets) {
        if (targets.isEmpty()) {
            return;
        }
        for (int number = 0; number < targets.size(); number++) {
            writer.visitField(Opcodes.ACC_STATIC | Opcodes.ACC_FINAL, name + number, OBJECT, null, null);
            fields.add(name + number);
        }
        constants.addAll(targets);
        MethodVisitor code = writer.visitMethod(Opcodes.ACC_PUBLIC, name, "(I" + CALL + ")" + result, null, null);
        choose(code, 0, targets.size(), number -> {
            code.visitFieldInsn(Opcodes.GETSTATIC, NAME, name + number, OBJECT);
            code.visitTypeInsn(Opcodes.CHECKCAST, Type.getInternalName(type));
            code.visitVarInsn(Opcodes.ALOAD, 2);
            code.visitMethodInsn(
                    Opcodes.INVOKEINTERFACE, Type.getInternalName(type), name, "(" + CALL + ")" + result, true);
            code.visitInsn(result.getOpcode(Opcodes.IRETURN));
        });
        code.visitMaxs(0, 0);
    }

    private static void choose(MethodVisitor code, int from, int to, IntConsumer call) {
        if (to - from == 1) {
            call.accept(from);
            return;
        }
        int middle = (from + to) / 2;
        Label upperHalf = new Label();
        code.visitVarInsn(Opcodes.ILOAD, 1);
        code.visitLdcInsn(middle);
        code.visitJumpInsn(Opcodes.IF_ICMPGE, upperHalf);
        choose(code, from, middle, call);
        code.visitLabel(upperHalf);
        choose(code, middle, to, call);
    }

    private void addInitializers() {
        MethodVisitor constructor = writer.visitMethod(0, "<init>", "()V", null, null);
        constructor.visitVarInsn(Opcodes.ALOAD, 0);
        constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, PARENT, "<init>", "()V", false);
        constructor.visitInsn(Opcodes.RETURN);
        constructor.visitMaxs(0, 0);

        MethodVisitor code = writer.visitMethod(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null);
        for (int index = 0; index < fields.size(); index++) {
            code.visitMethodInsn(Opcodes.INVOKESTATIC, HANDLES, "lookup", "()" + LOOKUP, false);
            code.visitLdcInsn("_");
            code.visitLdcInsn(Type.getType(Object.class));
            code.visitLdcInsn(index);
            code.visitMethodInsn(
                    Opcodes.INVOKESTATIC,
                    HANDLES,
                    "classDataAt",
                    "(" + LOOKUP + "Ljava/lang/String;Ljava/lang/Class;I)" + OBJECT,
                    false);
            code.visitFieldInsn(Opcodes.PUTSTATIC, NAME, fields.get(index), OBJECT);
        }
        code.visitInsn(Opcodes.RETURN);
        code.visitMaxs(0, 0);
    }
}
