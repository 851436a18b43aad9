package dev.detent.bench.durable;

import dev.detent.bench.harness.Named;

/** A database, and how many orders it contains. */
record DurableWorkload(String name, boolean onPostgres, int orders) implements Named {}
