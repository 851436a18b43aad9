package dev.detent.internal.definition;

import dev.detent.internal.diagnostic.SourceExcerpt;
import java.util.Map;

/** A workflow as a regular expression over events, with the names that it may use. */
public record PatternDeclaration(SourceExcerpt text, Map<String, SourceExcerpt> definitions) {}
