package dev.detent.internal.diagram;

import dev.detent.internal.diagnostic.SourceSpan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An element of a UML model, whose references to other elements can be followed. */
final class XmiElement {
    final String tag;

    /** The UML class without its prefix, such as {@code State}; or empty if the element does not say. */
    final String type;

    final SourceSpan place;
    final List<XmiElement> children = new ArrayList<>();
    final StringBuilder text = new StringBuilder(0);

    private final Map<String, String> attributes;
    private final Map<String, XmiElement> byId;

    /** Creates an element that looks its references up in the index of its file. */
    XmiElement(
            String tag, String type, SourceSpan place, Map<String, String> attributes, Map<String, XmiElement> byId) {
        this.tag = tag;
        this.type = type;
        this.place = place;
        this.attributes = attributes;
        this.byId = byId;
    }

    /** Returns an attribute's value without the blanks around it, or an empty string if there is none. */
    String attribute(String name) {
        return attributes.getOrDefault(name, "").strip();
    }

    /** Returns the name, with each of its line breaks as a space. */
    String name() {
        return attribute("name").replaceAll("\\R", " ");
    }

    List<XmiElement> children(String wanted) {
        return children.stream().filter(child -> child.tag.equals(wanted)).toList();
    }

    Optional<XmiElement> child(String wanted) {
        return children.stream().filter(child -> child.tag.equals(wanted)).findFirst();
    }

    /** Returns the element of this file to which an attribute, or a child of that name, refers first. */
    Optional<XmiElement> reference(String name) {
        String ids = attribute(name).isEmpty()
                ? child(name).map(link -> link.attribute("idref")).orElse("")
                : attribute(name);
        return Optional.ofNullable(byId.get(ids.split(" ", 2)[0]));
    }

    /** Returns this element and all those within it, in the file's order. */
    List<XmiElement> all() {
        List<XmiElement> all = new ArrayList<>();
        addTo(all);
        return all;
    }

    private void addTo(List<XmiElement> all) {
        all.add(this);
        children.forEach(child -> child.addTo(all));
    }
}
