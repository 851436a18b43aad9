package dev.detent.internal.console.author;

import dev.detent.internal.console.http.Response;
import dev.detent.internal.console.view.Frame;
import java.util.List;

/** All the files, with what the checks say of each. */
public record FilesPage(List<CheckedFile> files) {
    public static Response show(Frame frame, WatchedFiles watched) {
        return frame.render(
                200,
                "files",
                new FilesPage(watched.all().stream().map(WatchedFile::current).toList()));
    }

    public static Response showOrOpenTheOnlyFile(Frame frame, WatchedFiles watched) {
        List<WatchedFile> all = watched.all();
        return all.size() == 1
                ? Response.redirect(all.get(0).current().address().href())
                : show(frame, watched);
    }
}
