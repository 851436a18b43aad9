package dev.detent.bench.durable;

import dev.detent.bench.harness.Named;

/** A database, and how many orders it holds. */
record DurableWorkload(String name, boolean onPostgres, int orders) implements Named {}
