package dev.detent.internal.yaml;

import dev.detent.internal.definition.ChildrenDeclaration;
import dev.detent.internal.diagnostic.DiagnosticCode;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the {@code children} of a state. */
final class ChildrenReader {
    private static final String NESTING_HELP = "'children' starts other workflows; nested states go under 'states'";

    private ChildrenReader() {}

    static @Nullable ChildrenDeclaration read(MapReader state) {
        YamlNode node = state.node("children").orElse(null);
        if (node instanceof YamlNode.Sequence) {
            state.mismatch(node, "'children'", "a map or the name of a workflow", NESTING_HELP);
            return null;
        }
        if (!(node instanceof YamlNode.Mapping map)) {
            return state.name("children")
                    .map(name -> new ChildrenDeclaration(
                            name, null, null, List.of(), ChildrenDeclaration.ALL, List.of(), false))
                    .orElse(null);
        }
        if (map.entries().stream()
                .map(entry -> entry.key().text())
                .noneMatch(key -> AllowedKeys.CHILDREN.closestKey(key).equals(Optional.of("workflow"))
                        || key.equals("workflow"))) {
            state.report(DiagnosticCode.SYNTAX, map.place(), "these children have no 'workflow'", NESTING_HELP);
            return null;
        }
        MapReader children = state.nested(map, AllowedKeys.CHILDREN);
        if (!children.has("workflow") && !children.isPartial()) {
            children.report(DiagnosticCode.SYNTAX, map.place(), "'workflow' is empty", "name the child workflow");
        }
        Optional<ChildrenDeclaration> declared = children.name("workflow")
                .map(workflow -> new ChildrenDeclaration(
                        workflow,
                        children.node("each")
                                .flatMap(list -> children.parseExpression(EffectReader.value("'each'", list, children)))
                                .orElse(null),
                        children.expression("key"),
                        EffectReader.updates(children.entries("data", "{field: expression}"), children),
                        until(children),
                        children.names("failOn"),
                        abandons(children)));
        state.markPartial(children.isPartial());
        // With a part left out, the rest would be checked against what the author did not write.
        return children.isPartial() ? null : declared.orElse(null);
    }

    private static int until(MapReader children) {
        YamlNode node = children.node("until").orElse(null);
        String word = node == null ? "all" : node instanceof YamlNode.Scalar scalar ? scalar.text() : "";
        if (word.matches("0*[1-9][0-9]{0,8}")) {
            return Integer.parseInt(word);
        }
        if (node != null && !word.equals("all") && !word.equals("any")) {
            children.mismatch(node, "'until'", "all, any or a positive number", "write how many children must count");
        }
        return word.equals("any") ? 1 : ChildrenDeclaration.ALL;
    }

    private static boolean abandons(MapReader children) {
        YamlNode node = children.node("onExit").orElse(null);
        String word = node instanceof YamlNode.Scalar scalar ? scalar.text() : "";
        if (node != null && !word.equals("cancel") && !word.equals("abandon")) {
            children.mismatch(
                    node,
                    "'onExit'",
                    "cancel or abandon",
                    "abandon lets the children run on after their state is left");
        }
        return word.equals("abandon");
    }
}
