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

    private static final String EXECUTABLE = "raise send cancel assign if log";

    private static final Map<String, AllowedContent> CONTENT_BY_ELEMENT = Map.ofEntries(
            element("scxml", "initial name version datamodel binding", "state parallel final datamodel"),
            element("state", "id initial", "state parallel final history initial transition onentry onexit datamodel"),
            element("parallel", "id", "state parallel history transition onentry onexit datamodel"),
            element("final", "id", "onentry onexit"),
            element("history", "id type", "transition"),
            element("initial", "", "transition"),
            element("transition", "event cond target type", EXECUTABLE),
            element("onentry", "", EXECUTABLE),
            element("onexit", "", EXECUTABLE),
            element("raise", "event", ""),
            element("log", "label expr", ""),
            element("datamodel", "", "data"),
            element("data", "id expr src", ""),
            element("assign", "location expr", ""),
            element("if", "cond", EXECUTABLE + " elseif else"),
            element("elseif", "cond", ""),
            element("else", "", ""),
            element(
                    "send",
                    "event eventexpr target targetexpr type typeexpr id idlocation delay delayexpr namelist",
                    "param"),
            element("param", "name expr location", ""),
            element("cancel", "sendid sendidexpr", ""));

    /** The help for each element of the standard that is not supported. */
    private static final Map<String, String> UNSUPPORTED = Map.of(
            "script", "use <data> and <assign>; for actions in Java, write the workflow in YAML",
            "foreach", "there are no arrays; for lists, write the workflow in YAML",
            "invoke", "for tasks and child workflows, write the workflow in YAML",
            "finalize", "for tasks and child workflows, write the workflow in YAML",
            "donedata", "no expression can read an event's data; assign the values to <data> instead",
            "content", "no expression can read an event's data; assign the values to <data> instead");

    private final Findings findings;

    private SupportedElements(Findings findings) {
        this.findings = findings;
    }

    private static Map.Entry<String, AllowedContent> element(String name, String attributes, String children) {
        return Map.entry(name, new AllowedContent(attributes, children));
    }

    /** Returns whether the standard has an element of this name. */
    static boolean isElement(String name) {
        return CONTENT_BY_ELEMENT.containsKey(name) || UNSUPPORTED.containsKey(name);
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
            if (name.equals("log") && !content.attributes().contains(attribute.name())) {
                // Other processors define attributes such as 'level', none of which affects a run.
                continue;
            }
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
            meant.ifPresent(known -> children.add(checked(child, known)));
            partial |= meant.isEmpty();
        }
        partial |= children.stream().anyMatch(Element::partial);
        return new Element(name, element.place(), List.copyOf(attributes), List.copyOf(children), partial);
    }

    private Optional<String> resolveName(Element child, String parent, AllowedContent content) {
        if (parent.equals("log") && isElement(child.name())) {
            findings.add(
                    DiagnosticCode.UNSUPPORTED,
                    child.place(),
                    child.tag() + " is within <log>, where it would never run",
                    "move it out of that element");
            return Optional.empty();
        }
        boolean isValue = parent.equals("data") || parent.equals("assign");
        String help = isValue ? "write a whole number, a string or a boolean as 'expr'" : UNSUPPORTED.get(child.name());
        if (help == null) {
            return resolveName(child.name(), child.place(), parent, "element", content.children());
        }
        String what = isValue ? "XML as the value of <" + parent + ">" : child.tag();
        findings.add(DiagnosticCode.UNSUPPORTED, child.place(), what + " is not supported", help);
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
