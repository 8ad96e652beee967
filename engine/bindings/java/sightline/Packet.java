package sightline;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * A row of doubles and texts, on its way to or from the C API. A text or a list has its length in front. Text crosses
 * as UTF-8 bytes, since JNI's own strings are not true UTF-8. native/packet.hpp is the other side of this.
 */
final class Packet {
    private ByteBuffer buffer;

    /** For writing. */
    Packet() { this(new byte[128]); }

    /** For reading. */
    Packet(byte[] bytes) { buffer = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()); }

    static byte[] of(String text) { return new Packet().put(text).bytes(); }

    static <T> Optional<T> ifAny(byte[] reply, Function<Packet, T> read) {
        return reply == null ? Optional.empty() : Optional.of(read.apply(new Packet(reply)));
    }

    byte[] bytes() { return buffer.array(); }

    Packet put(double number) {
        room(Double.BYTES).putDouble(number);
        return this;
    }

    Packet put(boolean flag) { return put(flag ? 1 : 0); }

    Packet put(Point point) { return put(point.x).put(point.y).put(point.z); }

    Packet put(OptionalDouble limit) { return put(limit.orElse(-1)); }

    Packet put(String text) {
        if (text.indexOf(0) >= 0) {
            throw new SightlineException("a name cannot hold a zero character");
        }
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        put(bytes.length).room(bytes.length + 1).put(bytes).put((byte)0);
        return this;
    }

    Packet put(Map<String, Double> values) {
        return put(values.entrySet(), (packet, entry) -> packet.put(entry.getKey()).put(entry.getValue()));
    }

    Packet put(int[] indices) {
        put(indices.length);
        Arrays.stream(indices).forEach(this::put);
        return this;
    }

    /** Writes a list whose items are each this many numbers. */
    Packet put(double[] numbers, int width) {
        put(numbers.length / width);
        Arrays.stream(numbers).forEach(this::put);
        return this;
    }

    <T> Packet put(Collection<T> items, BiConsumer<Packet, T> write) {
        put(items.size());
        items.forEach(item -> write.accept(this, item));
        return this;
    }

    double number() { return buffer.getDouble(); }

    /** An unsigned number that is too large for an int wraps round, as in C. */
    int integer() { return (int)(long)number(); }

    boolean flag() { return number() != 0; }

    Point point() { return new Point(number(), number(), number()); }

    /** A direction as seen from above. Its y is 0. */
    Point direction() { return new Point(number(), 0, number()); }

    OptionalDouble limit() {
        double limit = number();
        return limit == -1 ? OptionalDouble.empty() : OptionalDouble.of(limit);
    }

    String text() {
        byte[] bytes = new byte[integer()];
        buffer.get(bytes);
        return new String(bytes, StandardCharsets.UTF_8);
    }

    Map<String, Double> values() {
        Map<String, Double> values = new TreeMap<>();
        for (int left = integer(); left > 0; --left) {
            values.put(text(), number());
        }
        return values;
    }

    int[] indices() {
        int[] indices = new int[integer()];
        Arrays.setAll(indices, unused -> integer());
        return indices;
    }

    double[] numbers(int width) {
        double[] numbers = new double[width * integer()];
        Arrays.setAll(numbers, unused -> number());
        return numbers;
    }

    <T> List<T> list(Function<Packet, T> read) {
        List<T> items = new ArrayList<>();
        for (int left = integer(); left > 0; --left) {
            items.add(read.apply(this));
        }
        return items;
    }

    private ByteBuffer room(int bytes) {
        if (buffer.remaining() < bytes) {
            buffer = ByteBuffer.allocate(2 * buffer.capacity() + bytes).order(buffer.order()).put(buffer.flip());
        }
        return buffer;
    }
}
