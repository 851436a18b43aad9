package dev.detent.internal.scxml;

import dev.detent.internal.diagnostic.SourceSpan;
import java.util.List;
import java.util.Optional;

/**
 * An SCXML element, without the attributes and children that belong to other namespaces.
 *
 * @param name the element's name without a namespace prefix
 * @param partial whether something within the element, at any depth, was reported and left out
 */
record Element(String name, SourceSpan place, List<Attribute> attributes, List<Element> children, boolean partial) {
    static boolean isState(String name) {
        return switch (name) {
            case "state", "parallel", "final", "history" -> true;
            default -> false;
        };
    }

    Element asPartial() {
        return new Element(name, place, attributes, children, true);
    }

    Optional<Attribute> attribute(String wanted) {
        return attributes.stream().filter(found -> found.name().equals(wanted)).findFirst();
    }

    List<Element> children(String wanted) {
        return children.stream().filter(child -> child.name.equals(wanted)).toList();
    }

    /** Returns the element's name in angle brackets, as diagnostics show it. */
    String tag() {
        return "<" + name + ">";
    }
}
