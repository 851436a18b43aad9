package dev.detent.internal.model;

import dev.detent.internal.diagnostic.Excerpt;
import java.util.Map;

/** A workflow as a regular expression over events, with the names that it may use. */
public record WrittenPattern(Excerpt text, Map<String, Excerpt> definitions) {}
