package dev.detent.internal.console.author;

import dev.detent.internal.console.view.Words;
import dev.detent.testing.SimulatedStep;
import dev.detent.testing.Simulation;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a script has done. All its steps are run, so that those which are yet to be played can be listed too.
 *
 * @param steps the start, and then each step that could be read
 * @param position the index of the step after which the page shows the instance
 * @param inputs what the instance can be given at that position
 * @param mistake why the script's next step could not be read
 */
public record Replay(
        List<SimulatedStep> steps,
        int position,
        List<Simulation.Input> inputs,
        Optional<Instant> nextDeadline,
        Optional<String> mistake) {
    private static final int LISTED_AROUND = 25;
    private static final int MAX_ITEMS = 10;

    /** Runs the script, or throws {@link IllegalArgumentException} if its starting values do not fit. */
    static Replay of(Simulation simulation, Script script, int wanted) {
        synchronized (simulation) {
            List<SimulatedStep> steps = new ArrayList<>(
                    List.of(simulation.start(script.data(), script.context(), script.startingGuards())));
            Optional<String> mistake = takeUpTo(wanted, script, simulation, steps);
            int position = steps.size() - 1;
            List<Simulation.Input> inputs = simulation.inputs();
            Optional<Instant> nextDeadline = simulation.nextDeadline();
            return new Replay(
                    steps,
                    position,
                    inputs,
                    nextDeadline,
                    mistake.or(() -> takeUpTo(script.steps().size(), script, simulation, steps)));
        }
    }

    private static Optional<String> takeUpTo(
            int length, Script script, Simulation simulation, List<SimulatedStep> steps) {
        try {
            while (steps.size() <= length && steps.get(0).kind() == SimulatedStep.Kind.STARTED) {
                steps.add(simulation.take(script.steps().get(steps.size() - 1)));
            }
            return Optional.empty();
        } catch (IllegalArgumentException unreadable) {
            return Optional.ofNullable(unreadable.getMessage());
        }
    }

    public SimulatedStep current() {
        return steps.get(position);
    }

    public int last() {
        return steps.size() - 1;
    }

    /** Returns the indexes of the steps that are listed. Each has a link with the whole script, so not all can be. */
    public List<Integer> listed() {
        return IntStream.rangeClosed(0, last())
                .filter(index -> index == 0 || index == last() || Math.abs(index - position) <= LISTED_AROUND)
                .boxed()
                .toList();
    }

    /** Returns the first few of a step's actions or messages, and then how many more there are. */
    public static List<String> abridged(List<?> items) {
        Stream<String> more = Stream.of("and " + Words.number(items.size() - MAX_ITEMS) + " more")
                .filter(text -> items.size() > MAX_ITEMS);
        return Stream.concat(items.stream().limit(MAX_ITEMS).map(Object::toString), more)
                .toList();
    }

    public List<String> visited() {
        return steps.subList(0, position).stream()
                .flatMap(step -> step.states().stream())
                .distinct()
                .toList();
    }

    /** Returns the time until the next timer, if one is pending. */
    public Optional<Duration> untilNextDeadline() {
        return nextDeadline.map(due -> Duration.between(current().now(), due)).filter(wait -> wait.toMillis() > 0);
    }

    public static String toneOf(SimulatedStep step) {
        return switch (step.kind()) {
            case FAILED -> "bad";
            case REFUSED -> "warn";
            case STARTED, APPLIED -> "info";
            case DEFERRED, WAITED, SET -> "quiet";
        };
    }
}
