package dev.detent.internal.console.author;

import static java.util.stream.Collectors.groupingBy;

import dev.detent.Diagnostic;
import dev.detent.internal.console.http.Address;
import dev.detent.internal.console.http.Request;
import dev.detent.internal.console.http.Response;
import dev.detent.internal.console.view.FieldInput;
import dev.detent.internal.console.view.Frame;
import dev.detent.testing.Simulation;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A simulated instance at one step of its script, with a form for each input that it can take next.
 *
 * @param mistake why the step that the visitor has just entered was not added
 */
public record SimulatorPage(
        CheckedFile file,
        Simulation simulation,
        Request request,
        Script script,
        Replay replay,
        Optional<String> mistake) {
    /** The step that the form of the context posts. */
    public static final String CONTEXT_STEP = "context:";

    /** The step that the form of the clock posts, with the duration in a field of its own. */
    public static final String WAIT_STEP = "+";

    private static final String PAYLOAD = "payload.";

    public static Response show(Frame frame, WatchedFiles watched) {
        Request request = frame.request();
        CheckedFile file = watched.of(request).current();
        if (file.wasSeenBy(request)) {
            return Response.unchanged();
        }
        Simulation simulation = file.simulation().orElse(null);
        if (simulation == null) {
            return frame.render(200, "file", new FilePage(file));
        }
        StartForm form = new StartForm(file, simulation, request, Optional.empty());
        if (!request.isPost() && (request.has("new") || (!Script.isIn(request) && form.isNeeded()))) {
            return frame.render(200, "start", form);
        }
        SimulatorPage page;
        try {
            Script script = request.has("new") ? form.read() : Script.of(request);
            long wanted = request.has("at") ? request.number("at") : Long.MAX_VALUE;
            Replay replay = Replay.of(simulation, script, (int)
                    Math.max(0, Math.min(wanted, script.steps().size())));
            page = new SimulatorPage(file, simulation, request, script, replay, Optional.empty());
        } catch (IllegalArgumentException misfit) {
            return form.showWith(frame, misfit);
        }
        if (request.has("new")) {
            return Response.redirect(page.addressOf(page.script).href());
        }
        return request.isPost() ? page.addStep(frame) : frame.render(200, "simulator", page);
    }

    /** Adds the posted step at the present position, in place of the steps that were yet to be played. */
    private Response addStep(Frame frame) {
        Optional<String> refusal;
        try {
            Script longer = played().then(postedStep());
            refusal = Replay.of(simulation, longer, longer.steps().size()).mistake();
            if (refusal.isEmpty()) {
                return Response.redirect(addressOf(longer).href());
            }
        } catch (IllegalArgumentException misfit) {
            refusal = Optional.ofNullable(misfit.getMessage());
        }
        return frame.render(422, "simulator", new SimulatorPage(file, simulation, request, script, replay, refusal));
    }

    private String postedStep() {
        String step = request.required("take");
        Optional<Simulation.Input> input =
                replay.inputs().stream().filter(own -> own.step().equals(step)).findFirst();
        if (input.isPresent()) {
            return input.get().fields().isEmpty()
                    ? step
                    : step + " " + FieldInput.readAll(inputsOf(input.get()), request);
        }
        if (step.equals(CONTEXT_STEP)) {
            return step
                    + FieldInput.readAll(
                            contextInputs().stream()
                                    .filter(own -> request.has(own.parameter()))
                                    .toList(),
                            request);
        }
        return step.equals(WAIT_STEP) ? step + request.text("duration").strip() : step;
    }

    public List<FieldInput> inputsOf(Simulation.Input input) {
        return FieldInput.blank(input.fields(), PAYLOAD).stream()
                .map(field -> wasPosted(input.step()) ? field.asSentIn(request) : field)
                .toList();
    }

    public List<FieldInput> contextInputs() {
        return FieldInput.blank(simulation.contextFields(), StartForm.CONTEXT).stream()
                .map(field -> field.asSentIn(request))
                .toList();
    }

    public boolean wasPosted(String step) {
        return request.text("take").equals(step);
    }

    public Script played() {
        return script.upTo(replay.position());
    }

    public Address addressOf(Script other) {
        return other.address(file, request.visitor());
    }

    public Address addressAt(int position) {
        return addressOf(script).withIf(position < script.steps().size(), "at", position);
    }

    /** Returns the diagnostic whose run this script is, for as long as the file has that diagnostic. */
    public Optional<Diagnostic> counterexample() {
        return file.diagnostics().stream()
                .filter(diagnostic ->
                        file.canPlay(diagnostic) && Script.of(diagnostic.run()).equals(script))
                .min(Comparator.comparing(Diagnostic::severity));
    }

    public static String labelOf(Simulation.Input input) {
        return input.name()
                + switch (input.kind()) {
                    case EVENT -> "";
                    case DONE -> " succeeds";
                    case FAILED -> " fails";
                };
    }

    /** Returns the inputs by the keys of the descendant that takes them, with the instance's own first. */
    public Map<List<String>, List<Simulation.Input>> inputsByChild() {
        return replay.inputs().stream()
                .collect(groupingBy(Simulation.Input::child, LinkedHashMap::new, Collectors.toList()));
    }
}
