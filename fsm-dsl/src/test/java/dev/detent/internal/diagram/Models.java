package dev.detent.internal.diagram;

/** Writes the parts of Papyrus models. A state's id is its name. */
final class Models {
    private Models() {}

    /** Returns a model whose machine has these regions, which begin on line 4. */
    static String of(String regions) {
        return withMachines("<packagedElement xmi:type='uml:StateMachine' xmi:id='main' name='Main'>\n" + regions
                + "</packagedElement>\n");
    }

    static String withMachines(String machines) {
        return """
                <?xml version="1.0" encoding="UTF-8"?>
                <uml:Model xmlns:xmi="http://www.omg.org/spec/XMI/20131001" \
                xmlns:uml="http://www.eclipse.org/uml2/5.0.0/UML">
                %s
                <packagedElement xmi:type="uml:Signal" xmi:id="pay" name="PAY"/>
                <packagedElement xmi:type="uml:SignalEvent" xmi:id="onPay" name="SignalEventPAY" signal="pay"/>
                <packagedElement xmi:type="uml:Signal" xmi:id="ship" name="SHIP"/>
                <packagedElement xmi:type="uml:SignalEvent" xmi:id="onShip" name="SignalEventSHIP" signal="ship"/>
                <packagedElement xmi:type="uml:TimeEvent" xmi:id="timer" isRelative="true">
                  <when><expr xmi:type="uml:LiteralInteger" value="90000"/></when>
                </packagedElement>
                <packagedElement xmi:type="uml:TimeEvent" xmi:id="ticker">
                  <when><expr xmi:type="uml:LiteralInteger" value="500"/></when>
                </packagedElement>
                </uml:Model>
                """.formatted(machines);
    }

    /** Returns a region that starts in a state. Each part is on a line of its own, after the region's line. */
    static String region(String initial, String... parts) {
        return ("<region name='Region1'><subvertex xmi:type='uml:Pseudostate' xmi:id='before%1$s'/>"
                        + "<transition source='before%1$s' target='%1$s'/>\n%2$s\n</region>\n")
                .formatted(initial, String.join("\n", parts));
    }

    static String state(String name, String... contents) {
        return "<subvertex xmi:type='uml:State' xmi:id='%1$s' name='%1$s'>%2$s</subvertex>"
                .formatted(name, String.join("", contents));
    }

    static String finalState(String name) {
        return "<subvertex xmi:type='uml:FinalState' xmi:id='%1$s' name='%1$s'/>".formatted(name);
    }

    static String pseudostate(String name, String kind) {
        return "<subvertex xmi:type='uml:Pseudostate' xmi:id='%1$s' name='%1$s' kind='%2$s'/>".formatted(name, kind);
    }

    static String transition(String source, String target, String... contents) {
        return "<transition source='%s' target='%s'>%s</transition>"
                .formatted(source, target, String.join("", contents));
    }

    static String trigger(String event) {
        return "<trigger event='" + event + "'/>";
    }

    static String guard(String language, String body) {
        return "<ownedRule>" + behaviour("specification", language, body) + "</ownedRule>";
    }

    static String behaviour(String tag, String language, String body) {
        return "<%1$s><language>%2$s</language><body>%3$s</body></%1$s>".formatted(tag, language, body);
    }
}
