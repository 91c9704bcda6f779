//! What goes wrong in warp solutions. `mod.rs` acts each of them out.

crate::mistakes::entry::mistakes! {
    NeverUp = "never-up",
    "It never steps up.",
    "Try all four directions: the shortest way can turn back.";

    NeverLeft = "never-left",
    "It never steps left.",
    "Try all four directions: the shortest way can turn back.";

    RightAndDownOnly = "right-and-down-only",
    "It steps only right and down, as a table that is filled row by row does.",
    "Search breadth first, in all four directions.";

    DepthFirst = "depth-first",
    "It searches depth first, and keeps the first time that it finds for a cell.",
    "Search breadth first, with a queue.";

    NoMinusOne = "no-minus-one",
    "It prints 0 when there is no way through.",
    "Print -1 if the goal is never reached.";

    CountsMoves = "counts-moves",
    "It counts the moves, so each time is 1 too low.",
    "The start has time 1.";

    StepsDiagonally = "steps-diagonally",
    "It also steps to the four diagonal neighbours.",
    "Step only up, down, left and right.";

    WrapsRows = "wraps-rows",
    "It steps from the end of a row to the start of the next.",
    "Test the column, and not only the index in a flat array.";

    IgnoresPads = "ignores-pads",
    "It treats pads as floor.",
    "From a pad, go on at the other pads of its number.";

    PadsAreWalls = "pads-are-walls",
    "It steps only onto cells that are 0.",
    "Only 1 is a wall.";

    NineIsNoPad = "nine-is-no-pad",
    "It treats pad 9 as floor.",
    "Pads go from 2 to 9, so a table of them needs 10 places.";

    FreeJump = "free-jump",
    "Its jumps take no time.",
    "Add 1 for the step onto the pad, and 1 for the jump.";

    SlowJump = "slow-jump",
    "Its jumps take 1 too long.",
    "Add 1 for the step onto the pad, and only 1 for the jump.";

    LandingQueuedEarly = "landing-queued-early",
    "It queues a landing with the steps, though a landing comes 1 later.",
    "Queue the pad itself and jump when it comes out, or use a priority queue.";

    FirstPartnerOnly = "first-partner-only",
    "It jumps only to the first other pad of a number.",
    "A number can have more than two pads, so try them all.";

    LastPartnerOnly = "last-partner-only",
    "It jumps only to the last other pad of a number.",
    "Keep a list of the pads of each number, and try them all.";

    ForwardsOnly = "forwards-only",
    "It jumps only to pads that come later in the input.",
    "A link works in both directions.";

    AnyPad = "any-pad",
    "It jumps between pads of different numbers.",
    "Keep a list of pads for each number.";

    JumpsOnce = "jumps-once",
    "After its first jump it makes no other.",
    "A route can use several numbers, so keep a flag for each.";

    RingOf512 = "ring-of-512",
    "Its ring queue of 512 slots looks empty when it is full.",
    "Give the queue a slot for every cell.";

    QueueOf100000 = "queue-of-100000",
    "Its queue has room for 100,000 cells in all.",
    "A map can have 1,000,000 cells, so give the queue a slot for each.";

    ShortTime = "short-time",
    "It keeps the time in 16 bits.",
    "A route can take 500,000 steps, so use an `int`.";

    ListOf100Pads = "list-of-100-pads",
    "It keeps only the first 100 pads of a number.",
    "Use a list that grows.";

    BytePadPosition = "byte-pad-position",
    "It keeps a pad's row and column in one byte each.",
    "They go up to 999, so use an `int`.";
}
