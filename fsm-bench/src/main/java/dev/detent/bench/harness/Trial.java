package dev.detent.bench.harness;

/** One subject on one workload, measured in a JVM of its own so that no subject shapes another's compiled code. */
public record Trial(String workload, String subject, Pace pace) {}
