package dev.detent.internal.expr;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Copies records of one class into slots. All the accessors and checks are composed into one method handle, which the
 * JIT compiler turns into straight-line code with the fields' types and bounds as constants. Using a separate handle
 * for each field was measured to cost several times as much.
 */
record RecordCopier(Class<?> type, MethodHandle copy) {
    private static final MethodHandle PUT_NUMBER;
    private static final MethodHandle PUT_VALUE;
    private static final MethodHandle PUT_MISTYPED;

    static {
        try {
            MethodHandles.Lookup own = MethodHandles.lookup();
            PUT_NUMBER = own.findStatic(
                    RecordCopier.class, "put", methodType(void.class, Field.class, int.class, Slots.class, long.class));
            PUT_VALUE = own.findStatic(
                    RecordCopier.class,
                    "put",
                    methodType(void.class, Field.class, int.class, Slots.class, Object.class));
            PUT_MISTYPED = own.findStatic(
                    RecordCopier.class,
                    "putMistyped",
                    methodType(void.class, String.class, Field.class, int.class, Slots.class, Object.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("no method to put a value", e);
        }
    }

    /** Returns a new copier that reads the given fields from records of the given class. */
    static RecordCopier of(Class<?> type, List<Field> fields) {
        return new RecordCopier(
                type,
                inOrder(IntStream.range(0, fields.size())
                        .mapToObj(index -> copyField(type, fields.get(index), index))
                        .toList()));
    }

    /** Returns a handle of the type {@code (Slots, Object)void} that copies one field. */
    private static MethodHandle copyField(Class<?> type, Field field, int index) {
        MethodHandle read =
                Getter.handle(type, field.name()).orElse(MethodHandles.empty(methodType(Object.class, Object.class)));
        Class<?> given = read.type().returnType();
        if (!Getter.mayReturn(given, field.type()) && !field.type().isTemporal()) {
            String mismatch = quote(field.name()) + " must be " + field.type().phrase() + ", but in "
                    + type.getSimpleName() + " it is of type " + given.getSimpleName();
            return MethodHandles.filterArguments(
                    MethodHandles.insertArguments(PUT_MISTYPED, 0, mismatch, field, index),
                    1,
                    read.asType(methodType(Object.class, Object.class)));
        }
        boolean unboxed = given.isPrimitive() && field.isUnboxed();
        return MethodHandles.filterArguments(
                MethodHandles.insertArguments(unboxed ? PUT_NUMBER : PUT_VALUE, 0, field, index),
                1,
                unboxed ? Getter.asNumber(read) : read.asType(methodType(Object.class, Object.class)));
    }

    /**
     * Returns a handle that runs the given handles in order. The list is split in halves, so that many fields make a
     * shallow handle.
     */
    private static MethodHandle inOrder(List<MethodHandle> steps) {
        int half = steps.size() / 2;
        return half == 0
                ? steps.get(0)
                : MethodHandles.foldArguments(
                        inOrder(steps.subList(half, steps.size())), inOrder(steps.subList(0, half)));
    }

    static void put(Field field, int index, Slots into, long number) {
        into.numbers[index] = field.checkRange(number);
    }

    static void put(Field field, int index, Slots into, @Nullable Object value) {
        if (value instanceof String && field.isAnyString()) {
            into.objects[index] = value;
        } else {
            into.put(index, field, value);
        }
    }

    /**
     * Stores the value of a record component whose declared type does not suit the field. The value is rejected only if
     * it cannot be converted, so that a record is read as a map of its values would be.
     */
    static void putMistyped(String mismatch, Field field, int index, Slots into, @Nullable Object value) {
        if (value != null && ValueConversion.convert(value, field.type()) == null) {
            throw new BadValueException(mismatch);
        }
        put(field, index, into, value);
    }

    void copy(Object payload, Slots into) {
        try {
            copy.invokeExact(into, payload);
        } catch (Throwable thrown) {
            throw Getter.unchecked(thrown);
        }
    }
}
