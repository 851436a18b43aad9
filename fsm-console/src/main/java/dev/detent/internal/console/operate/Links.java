package dev.detent.internal.console.operate;

import dev.detent.internal.console.http.Address;
import dev.detent.jdbc.StoredInstance;

/** The addresses of the operators' pages. */
public final class Links {
    private Links() {}

    public static Address workflow(String workflow) {
        return Address.of("workflow").with("workflow", workflow);
    }

    public static Address instances(String workflow) {
        return workflow(workflow).at("instances");
    }

    public static Address instance(String workflow, String id) {
        return workflow(workflow).at("instance").with("id", id);
    }

    public static Address instance(StoredInstance instance) {
        return instance(instance.workflow(), instance.id());
    }

    /**
     * Returns the address of an action's form, which is valid for as long as the instance keeps its revision, and is
     * neither paused nor resumed.
     */
    public static Address action(StoredInstance instance, Repair repair) {
        return instance(instance)
                .at("action")
                .with("action", repair.word())
                .with("revision", instance.revision())
                .withIf(instance.isPaused(), "paused", true);
    }
}
