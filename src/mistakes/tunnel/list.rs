//! What goes wrong in tunnel solutions. `mod.rs` acts each of them out.

macro_rules! mistakes {
    ($($flaw:ident = $id:literal, $what:literal, $fix:literal;)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Flaw { $($flaw,)* }

        /// Each with its id, what it is, and its fix.
        pub const FLAWS: &[(Flaw, [&str; 3])] = &[$((Flaw::$flaw, [$id, $what, $fix]),)*];
    };
}

mistakes! {
    OwnPipeOnly = "own-pipe-only",
    "It enters any pipe that its own pipe points at.",
    "Check that the next pipe opens back too.";

    NextPipeOnly = "next-pipe-only",
    "It checks the next pipe, but not the one that it stands in.",
    "Check that both pipes open towards each other.";

    HourTooMany = "hour-too-many",
    "It moves L times.",
    "The first hour is spent at the start, so move L - 1 times.";

    HourTooFew = "hour-too-few",
    "It stops one hour early.",
    "Count the cells that are reached in hour L too.";

    FirstHourMoves = "first-hour-moves",
    "It moves once even when L is 1.",
    "Test the hour before the first move.";

    IgnoresHours = "ignores-hours",
    "It counts every pipe that is joined to the start.",
    "Stop the search at hour L.";

    LastHourOnly = "last-hour-only",
    "It counts only the cells that are first reached in hour L.",
    "The fugitive may stop anywhere, so count the earlier hours too.";

    StartNotCounted = "start-not-counted",
    "It leaves the start out of the count.",
    "Begin the count at 1.";

    StartNotMarked = "start-not-marked",
    "It comes back to the start and counts it again.",
    "Mark the start as visited before the search.";

    CountsTwice = "counts-twice",
    "It counts a cell again when two ways reach it in the same hour.",
    "Mark a cell when it enters the queue, not when it leaves.";

    MarksTooEarly = "marks-too-early",
    "It searches depth first, so a long way can close a cell to a short one.",
    "Search breadth first, with a queue.";

    StraightsSwapped = "straights-swapped",
    "It mixes up pipes 2 and 3.",
    "Pipe 2 opens up and down, and pipe 3 left and right.";

    LeftBendsSwapped = "left-bends-swapped",
    "It mixes up pipes 6 and 7.",
    "Pipe 6 opens down and left, and pipe 7 up and left.";

    RightBendsSwapped = "right-bends-swapped",
    "It mixes up pipes 4 and 5.",
    "Pipe 4 opens up and right, and pipe 5 down and right.";

    StartSwapped = "start-swapped",
    "It takes the start's row for its column.",
    "R is the row, and C is the column.";

    BoundsSwapped = "bounds-swapped",
    "It tests a column against N, the number of rows.",
    "Test rows against N, and columns against M.";

    SkipsFirstRow = "skips-first-row",
    "It never enters row 0 or column 0.",
    "Test the bounds with `>= 0`, not `> 0`.";

    SkipsLastRow = "skips-last-row",
    "It never enters the last row or the last column.",
    "Test the bounds with `< N` and `< M`, and take nothing off.";

    RunsIntoNextRow = "runs-into-next-row",
    "It steps from the end of a row to the start of the next.",
    "Test the column, and not only the index in a flat array.";

    NegativeIndex = "negative-index",
    "It steps from row or column 0 to the last one, as index -1 does in Python.",
    "Test for `>= 0` before you index.";

    StaleMap = "stale-map",
    "It walks off the map, into the pipes of a larger earlier case.",
    "Test the bounds against this case's N and M.";

    VisitedNotCleared = "visited-not-cleared",
    "Cells stay visited from one case to the next.",
    "Clear the visited array for each case.";

    VisitedClearedInPart = "visited-cleared-in-part",
    "It clears only N columns of the visited array.",
    "Clear N rows of M columns, or the whole array.";

    QueueNotCleared = "queue-not-cleared",
    "It stops at hour L, and leaves cells in the queue for the next case.",
    "Empty the queue for each case.";

    CountNotReset = "count-not-reset",
    "It adds each case's count to the one before.",
    "Set the count back for each case.";

    QueueIndexNotReset = "queue-index-not-reset",
    "Its queue of 2500 slots fills up over several cases.",
    "Set the queue's head and tail to 0 for each case.";

    RingOf100 = "ring-of-100",
    "Its ring queue of 100 slots looks empty when it is full.",
    "Give the queue a slot for every cell.";

    ByteCount = "byte-count",
    "It keeps the count in one byte.",
    "The count can be 761, so use an `int`.";

    MapOf49 = "map-of-49",
    "Its arrays lose the last row and column of a 50 by 50 map.",
    "Make the arrays at least 50 by 50.";
}
