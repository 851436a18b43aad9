package dev.detent.internal.console.view;

import dev.detent.RestoreException;
import dev.detent.internal.console.http.Request;
import dev.detent.internal.console.http.RequestException;
import dev.detent.jdbc.CommitUnknownException;
import dev.detent.jdbc.IncompleteIndexException;
import dev.detent.jdbc.StoreException;
import dev.detent.jdbc.UnusableDefinitionException;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A page that says what has gone wrong, and what to do.
 *
 * @param cause the failure's own text
 * @param isTransient whether the page asks again by itself
 */
public record ErrorPage(int status, String title, String advice, Optional<String> cause, boolean isTransient) {
    private static final Logger LOG = LoggerFactory.getLogger("dev.detent.console.Console");

    public static ErrorPage of(RuntimeException failure, Request request) {
        Optional<String> cause = Optional.ofNullable(failure.getMessage());
        if (failure instanceof RequestException refusal) {
            return new ErrorPage(refusal.status(), refusal.title(), cause.orElse(""), Optional.empty(), false);
        }
        if (failure instanceof StoreException ofStore) {
            return ofStore(ofStore, cause, !request.isPost());
        }
        if (failure instanceof RestoreException) {
            String advice = "Deploy the version that wrote it, or one that can take it over.";
            return new ErrorPage(409, "No stored version can read this instance", advice, cause, false);
        }
        if (failure instanceof IllegalArgumentException) {
            LOG.debug("{} was refused", request, failure);
            String advice = "Check the address, or begin again at the first page.";
            return new ErrorPage(400, "This address cannot be used", advice, cause, false);
        }
        LOG.error("the console has failed at {}", request, failure);
        String advice = "This is a fault of the console. Its log has the cause.";
        return new ErrorPage(500, "The console has failed", advice, Optional.empty(), false);
    }

    private static ErrorPage ofStore(StoreException failure, Optional<String> cause, boolean isRead) {
        if (failure instanceof CommitUnknownException) {
            String advice = "The database failed during the commit. Read the journal before you repeat the action.";
            return new ErrorPage(503, "The action may or may not have been taken", advice, cause, false);
        }
        if (failure instanceof UnusableDefinitionException) {
            String advice = "A service stores each workflow's definition when it starts.";
            return new ErrorPage(409, "There is no definition to work from", advice, cause, isRead);
        }
        if (failure instanceof IncompleteIndexException) {
            String advice = "The workers are still indexing the stored instances.";
            return new ErrorPage(503, "The index is not complete yet", advice, cause, isRead);
        }
        String advice = isRead
                ? "This page appears by itself once the database is up."
                : "Nothing was changed. Go back, and try again once the database is up.";
        return new ErrorPage(503, "The database is not answering", advice, cause, isRead);
    }
}
