package dev.detent.dsl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes random executable content, both as SCXML and as Java that runs it plainly, with ECMAScript's doubles. */
final class RandomContent {
    static final List<String> VARIABLES = List.of("a", "b", "c");
    static final List<String> EVENTS = List.of("x", "y", "z");

    /** An event that has been sent, and is due after so many seconds. */
    record Sent(String event, String id, int seconds) {}

    /** The data and the queues of a session. */
    static final class Session {
        final Map<String, Double> data = new HashMap<>();
        final List<String> raised = new ArrayList<>();
        final List<Sent> sent = new ArrayList<>();
        boolean hasLeftRange;
    }

    /** A piece of a document, with its meaning. */
    record Piece<T>(String text, T meaning) {}

    private final Random random;

    RandomContent(Random random) {
        this.random = random;
    }

    Piece<Consumer<Session>> block(int depth, int maxLength) {
        List<Piece<Consumer<Session>>> parts = Stream.generate(() -> element(depth))
                .limit(random.nextInt(maxLength + 1))
                .toList();
        return new Piece<>(
                parts.stream().map(Piece::text).collect(Collectors.joining()),
                session -> parts.forEach(part -> part.meaning().accept(session)));
    }

    private Piece<Consumer<Session>> element(int depth) {
        String event = pick(EVENTS);
        String id = pick(List.of("p", "q"));
        int seconds = random.nextInt(3);
        return switch (random.nextInt(depth == 0 ? 6 : 9)) {
            case 0 -> new Piece<>("<raise event='" + event + "'/>", session -> session.raised.add(event));
            case 1 ->
                new Piece<>(
                        "<send event='%s' id='%s' delay='%ds'/>".formatted(event, id, seconds),
                        session -> session.sent.add(new Sent(event, id, seconds)));
            case 2 ->
                new Piece<>(
                        "<cancel sendid='" + id + "'/>",
                        session -> session.sent.removeIf(
                                own -> own.seconds() > 0 && own.id().equals(id)));
            case 3, 4, 5 -> {
                String variable = pick(VARIABLES);
                Piece<ToDoubleFunction<Session>> value = number(2);
                yield new Piece<>(
                        "<assign location='%s' expr='%s'/>".formatted(variable, value.text()),
                        session -> session.data.put(variable, value.meaning().applyAsDouble(session)));
            }
            default -> {
                Piece<Consumer<Session>> branches = branches(depth - 1);
                yield new Piece<>("<if " + branches.text().replaceFirst("/>", ">") + "</if>", branches.meaning());
            }
        };
    }

    private Piece<Consumer<Session>> branches(int depth) {
        Piece<Predicate<Session>> condition = condition(1);
        Piece<Consumer<Session>> body = block(depth, 4);
        int ending = random.nextInt(3);
        Piece<Consumer<Session>> rest = ending == 0 ? branches(depth) : block(depth, ending == 1 ? 3 : 0);
        return new Piece<>(
                "cond='" + condition.text() + "'/>" + body.text()
                        + List.of("<elseif ", "<else/>", "").get(ending) + rest.text(),
                session -> (condition.meaning().test(session) ? body : rest)
                        .meaning()
                        .accept(session));
    }

    private Piece<Predicate<Session>> condition(int depth) {
        Piece<ToDoubleFunction<Session>> left = number(depth);
        Piece<ToDoubleFunction<Session>> right = number(depth);
        ToDoubleFunction<Session> a = left.meaning();
        ToDoubleFunction<Session> b = right.meaning();
        return switch (random.nextInt(4)) {
            case 0 ->
                new Piece<>(left.text() + " >= " + right.text(), own -> a.applyAsDouble(own) >= b.applyAsDouble(own));
            case 1 ->
                new Piece<>(left.text() + " !== " + right.text(), own -> a.applyAsDouble(own) != b.applyAsDouble(own));
            case 2 -> new Piece<>("!" + left.text() + " || In(\"other\")", own -> a.applyAsDouble(own) == 0);
            default ->
                new Piece<>(
                        left.text() + " &amp;&amp; " + right.text(),
                        own -> a.applyAsDouble(own) != 0 && b.applyAsDouble(own) != 0);
        };
    }

    private Piece<ToDoubleFunction<Session>> number(int depth) {
        if (depth == 0 || random.nextInt(4) == 0) {
            String variable = pick(VARIABLES);
            long constant = random.nextInt(60) == 0 ? 999_999_999_999_999L : random.nextInt(14) - 3;
            return random.nextBoolean()
                    ? new Piece<>(variable, session -> session.data.get(variable))
                    : new Piece<>(Long.toString(constant), session -> (double) constant);
        }
        String operator = pick(List.of("+", "-", "*", "%"));
        Piece<ToDoubleFunction<Session>> left = number(depth - 1);
        Piece<ToDoubleFunction<Session>> right =
                operator.equals("%") ? new Piece<>("7", session -> 7) : number(depth - 1);
        return new Piece<>("(" + left.text() + " " + operator + " " + right.text() + ")", session -> {
            double a = left.meaning().applyAsDouble(session);
            double b = right.meaning().applyAsDouble(session);
            double result = switch (operator) {
                case "+" -> a + b;
                case "-" -> a - b;
                case "*" -> a * b;
                default -> a % b;
            };
            session.hasLeftRange |= Math.abs(result) >= 1e15;
            return result;
        });
    }

    private String pick(List<String> items) {
        return items.get(random.nextInt(items.size()));
    }
}
