package dev.detent.internal.driver;

/** Lets a runtime end a command between two steps, as when a transaction has no time left. */
public interface StepBudget {
    StepBudget UNLIMITED = isDue -> true;

    /**
     * Returns whether the next step may begin.
     *
     * @param isDue true for the step of a timer or of the end of a task, and false for the command's own step
     */
    boolean allowsStep(boolean isDue);
}
