package dev.detent.internal.console.author;

import dev.detent.internal.console.http.Address;
import dev.detent.internal.console.http.Request;
import dev.detent.internal.console.http.Response;
import dev.detent.internal.console.view.FieldInput;
import dev.detent.internal.console.view.Frame;
import dev.detent.testing.Simulation;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The form for a simulation's starting data, its context and the answers of its guards. */
public record StartForm(CheckedFile file, Simulation simulation, Request request, Optional<String> mistake) {
    static final String CONTEXT = "context.";

    public Address address() {
        return file.address().at("simulator").with("new", true);
    }

    public List<FieldInput> data() {
        return FieldInput.blank(file.model().orElseThrow().data(), "data.").stream()
                .map(input -> input.asSentIn(request))
                .toList();
    }

    public List<FieldInput> context() {
        return FieldInput.blank(simulation.contextFields(), CONTEXT).stream()
                .map(input -> input.asSentIn(request))
                .toList();
    }

    /** Returns whether the instance can start only once the form has been filled in. */
    boolean isNeeded() {
        return Stream.concat(data().stream(), context().stream()).anyMatch(FieldInput::isRequired);
    }

    Script read() {
        return new Script(
                FieldInput.readAll(data(), request),
                FieldInput.readAll(context(), request),
                request.all("false"),
                List.of());
    }

    Response showWith(Frame frame, IllegalArgumentException misfit) {
        return frame.render(
                422, "start", new StartForm(file, simulation, request, Optional.ofNullable(misfit.getMessage())));
    }
}
