package dev.detent.internal.scxml;

import static dev.detent.internal.diagnostic.MessageText.quote;

import java.util.Optional;
import java.util.Set;

/**
 * Decides which elements of other namespaces may be ignored. SCXML lets such an element be a custom action wherever
 * executable content may stand, so in those places only the elements of known editors are ignored.
 */
final class ForeignElements {
    /** Why an element cannot be ignored, and what the author can do about it. */
    record Refusal(String message, String help) {}

    private static final Set<String> XINCLUDE_NAMESPACES =
            Set.of("http://www.w3.org/2001/XInclude", "http://www.w3.org/2003/XInclude");

    /** The namespaces of Qt Creator and of two editors called Visual SCXML Editor, which define no actions. */
    private static final Set<String> EDITOR_NAMESPACES = Set.of(
            "http://www.qt.io/2015/02/scxml-ext",
            "http://phrogz.net/visual-scxml",
            "http://phrogz.net/ns/visual-scxml-editor",
            "http://visual-scxml-editor/metadata");

    /** Qt's element for layout, which is recognized in any namespace because Qt has used more than one. */
    private static final String QT_LAYOUT = "editorinfo";

    /**
     * The elements in which a foreign child counts as a custom action: those that contain executable content, and those
     * that are executable content and take no data.
     */
    private static final Set<String> EXECUTABLE_PARENTS = Set.of(
            "transition", "onentry", "onexit", "if", "elseif", "else", "foreach", "finalize", "raise", "cancel", "log");

    /** The standard elements that are actions or contain actions. No editor uses these names to describe a layout. */
    private static final Set<String> ACTIONS =
            Set.of("onentry", "onexit", "invoke", "raise", "send", "cancel", "assign");

    private ForeignElements() {}

    /** Returns the refusal of an SCXML element within a foreign element, or nothing if it may be ignored. */
    static Optional<Refusal> ofEnclosed(String local, String qualified) {
        return ACTIONS.contains(local)
                ? Optional.of(new Refusal(
                        "<" + qualified + "> is within an element of another namespace, where it would never run",
                        "move it out of that element, or remove it"))
                : Optional.empty();
    }

    /** Returns the refusal of an element that stands for the content of another file, wherever the element is. */
    static Optional<Refusal> ofInclude(String uri, String local, String qualified) {
        return XINCLUDE_NAMESPACES.contains(uri) && local.equals("include")
                ? Optional.of(new Refusal(
                        "<" + qualified + "> is not supported, because no other file is opened",
                        "put the included content here, for example with 'xmllint --xinclude'"))
                : Optional.empty();
    }

    /** Returns the refusal of a foreign element whose parent is an SCXML element, or nothing if it may be ignored. */
    static Optional<Refusal> ofChild(String parent, String uri, String local, String qualified) {
        if (EDITOR_NAMESPACES.contains(uri) || local.equals(QT_LAYOUT)) {
            return Optional.empty();
        }
        String element = "<" + qualified + "> of the namespace " + quote(uri);
        if (qualified.equals(local) && SupportedElements.isElement(local)) {
            return Optional.of(new Refusal(
                    element + " is not SCXML's element of that name", "remove its 'xmlns', or give it a prefix"));
        }
        if (ACTIONS.contains(local) || local.equals("script")) {
            return Optional.of(new Refusal(
                    element + " is a custom action, which is not supported",
                    "for actions, write the workflow in YAML; if this is meant as SCXML, correct its namespace"));
        }
        return EXECUTABLE_PARENTS.contains(parent)
                ? Optional.of(new Refusal(
                        element + " is a custom action, which is not supported",
                        "for actions, write the workflow in YAML; if this element only describes the chart,"
                                + " move it directly under a state"))
                : Optional.empty();
    }
}
