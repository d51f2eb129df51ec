//! The largest inputs that the library takes. Anything larger is refused at once with an error.

/// The most bytes in a rules string, a position text or the text of one move.
pub const MAX_TEXT_BYTES: usize = 65_536;

/// The deepest [`perft`](crate::perft()).
pub const MAX_PERFT_DEPTH: u32 = 255;

/// The most games in one run of a [`Simulation`](crate::Simulation). More can be split into runs.
pub const MAX_GAMES: usize = 100_000_000;

/// The most games in a [`Batch`](crate::Batch).
pub const MAX_BATCH_SIZE: usize = 1 << 20;

/// The most threads for one piece of work.
pub const MAX_THREADS: usize = 1024;

/// The most frames in a [replay](crate::Game::replay). Each takes under 16 kB.
pub const MAX_REPLAY_FRAMES: usize = 10_000;

/// The most arrows in a [picture](crate::Picture::with_arrows).
pub const MAX_ARROWS: usize = 1000;

/// The deepest [`AlphaBeta`](crate::search::AlphaBeta) search.
pub const MAX_SEARCH_DEPTH: u32 = 255;

/// How many moves back an [agent](crate::search::Agent) looks for a position that it would repeat.
pub const MAX_REMEMBERED_MOVES: usize = 100;

/// The most simulations for one choice of [`Mcts`](crate::search::Mcts) or [`Puct`](crate::search::Puct).
pub const MAX_SIMULATIONS: u32 = 1_000_000_000;

/// The most leaves that one tree of a [`Puct`](crate::search::Puct) puts in one call of its network.
pub const MAX_LEAVES: usize = 4096;

/// The most bytes in a saved game, which is over 15 million moves of any of the games.
pub const MAX_RECORD_BYTES: usize = 128 << 20;

/// The most tags in a saved game or a PDN game.
pub const MAX_TAGS: usize = 10_000;

/// The most bytes in one line of a PDN file, and in the tags and moves of one of its games.
pub const MAX_PDN_GAME_BYTES: usize = 32 << 20;

/// The deepest that variations may nest.
pub const MAX_VARIATION_DEPTH: usize = 1000;

/// The largest [first move number](crate::Game::first_move_number).
pub const MAX_FIRST_MOVE_NUMBER: u32 = 1_000_000_000;
