package dev.detent.internal.scxml;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;

import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.diagnostic.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Checks a tree of elements against the supported elements and attributes, and reports and removes the rest. */
final class SupportedElements {
    private record AllowedContent(List<String> attributes, List<String> children) {
        AllowedContent(String attributes, String children) {
            this(words(attributes), words(children));
        }

        private static List<String> words(String text) {
            return text.isEmpty() ? List.of() : List.of(text.split(" "));
        }
    }

    private static final Map<String, AllowedContent> CONTENT_BY_ELEMENT = Map.of(
            "scxml", new AllowedContent("initial name version datamodel binding", "state parallel final"),
            "state", new AllowedContent("id initial", "state parallel final history initial transition onentry onexit"),
            "parallel", new AllowedContent("id", "state parallel history transition onentry onexit"),
            "final", new AllowedContent("id", "onentry onexit"),
            "history", new AllowedContent("id type", "transition"),
            "initial", new AllowedContent("", "transition"),
            "transition", new AllowedContent("event cond target type", "raise log"),
            "onentry", new AllowedContent("", "raise log"),
            "onexit", new AllowedContent("", "raise log"),
            "raise", new AllowedContent("event", ""));

    private static final Set<String> UNSUPPORTED = Set.copyOf(AllowedContent.words(
            "script datamodel data assign donedata content param send cancel invoke finalize if elseif else foreach"));

    private final Findings findings;

    private SupportedElements(Findings findings) {
        this.findings = findings;
    }

    /** Returns whether the standard has an element of this name. */
    static boolean isElement(String name) {
        return CONTENT_BY_ELEMENT.containsKey(name) || UNSUPPORTED.contains(name) || name.equals("log");
    }

    static Element checked(Element root, Findings findings) {
        return new SupportedElements(findings).checked(root, root.name());
    }

    /**
     * Returns a copy of the element, under the given name, with only its supported attributes and children. A
     * misspelled name is reported and then read as the name that was probably meant, so that one typo gives one
     * finding.
     */
    private Element checked(Element element, String name) {
        AllowedContent content = requireNonNull(CONTENT_BY_ELEMENT.get(name));
        boolean partial = element.partial();
        List<Attribute> attributes = new ArrayList<>();
        for (Attribute attribute : element.attributes()) {
            Optional<String> meant =
                    resolveName(attribute.name(), attribute.place(), name, "attribute", content.attributes());
            meant.ifPresent(known -> attributes.add(new Attribute(known, attribute.place(), attribute.value())));
            partial |= meant.isEmpty();
        }
        List<Element> children = new ArrayList<>();
        for (Element child : element.children()) {
            partial |= child.partial();
            if (child.name().equals("datamodel") && child.children().isEmpty()) {
                continue;
            }
            Optional<String> meant = resolveName(child, name, content);
            if (meant.equals(Optional.of("log"))) {
                // A <log> is dropped from the tree, so its children must be reported here.
                child.children().forEach(inner -> resolveName(inner, "log", new AllowedContent("", "")));
            } else {
                meant.ifPresent(known -> children.add(checked(child, known)));
            }
            partial |= meant.isEmpty();
        }
        partial |= children.stream().anyMatch(Element::partial);
        return new Element(name, element.place(), List.copyOf(attributes), List.copyOf(children), partial);
    }

    private Optional<String> resolveName(Element child, String parent, AllowedContent content) {
        if (!UNSUPPORTED.contains(child.name())) {
            return resolveName(child.name(), child.place(), parent, "element", content.children());
        }
        findings.add(
                DiagnosticCode.UNSUPPORTED,
                child.place(),
                child.tag() + " is not supported",
                "Detent's SCXML can only <raise> and test In(); for data, actions, timers and tasks, use YAML");
        return Optional.empty();
    }

    private Optional<String> resolveName(
            String typed, SourceSpan place, String owner, String noun, List<String> known) {
        if (known.contains(typed)) {
            return Optional.of(typed);
        }
        findings.add(
                DiagnosticCode.UNKNOWN_KEY,
                place,
                "<" + owner + "> has no " + noun + " " + quote(typed),
                () -> NameSuggester.help(typed, known, noun + "s of <" + owner + ">"),
                () -> Trace.NONE);
        return NameSuggester.nearest(typed, known);
    }
}
