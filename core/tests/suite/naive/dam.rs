//! Dam and dam haji, by trying every square of every diagonal.

use super::grid::{Grid, Square};
use super::{Ending, Model};
use crate::support::setting;

pub struct Dam(Grid);

struct Hop {
    from: Square,
    to: Square,
    takes: Vec<Square>,
}

/// Every move of one piece, whether or not it captures.
fn hops(grid: &Grid, from: Square) -> Vec<Hop> {
    let mut hops = Vec::new();
    let king =
        if grid.rules.starts_with("dam_haji") { "flying" } else { setting(&grid.rules, "king") };
    for way in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
        let line = grid.line(from, way);
        for (index, &to) in line.iter().enumerate() {
            let passed = &line[..index];
            let owned_by =
                |player| passed.iter().copied().filter(move |&at| grid.owner(at) == Some(player));
            let takes: Vec<_> = owned_by(1 - grid.player).collect();
            let (step, jump) = (passed.is_empty(), passed.len() == 1 && takes.len() == 1);
            let forward = way.0 == [1, -1][grid.player];
            let allowed = match (grid.pieces[&from].is_king, king) {
                (false, _) if forward => step || jump,
                (false, _) => jump && setting(&grid.rules, "men_capture") == "any",
                (true, "short") => step || jump,
                (true, "flying") => takes.len() <= 1 && owned_by(grid.player).count() == 0,
                (true, _) => true,
            };
            if allowed
                && grid.owner(to).is_none()
                && !passed.iter().any(|at| grid.taken.contains(at))
            {
                hops.push(Hop { from, to, takes });
            }
        }
    }
    hops
}

fn captures(grid: &Grid, from: Square) -> Vec<Hop> {
    hops(grid, from).into_iter().filter(|hop| !hop.takes.is_empty()).collect()
}

fn mid_turn(grid: &Grid, hop: &Hop) -> Grid {
    let mut next = grid.moved(hop.from, hop.to);
    next.taken.extend(&hop.takes);
    next
}

fn most_taken(grid: &Grid, hop: &Hop) -> usize {
    let next = mid_turn(grid, hop);
    let later = captures(&next, hop.to).iter().map(|hop| most_taken(&next, hop)).max();
    hop.takes.len() + later.unwrap_or(0)
}

fn legal(grid: &Grid) -> Vec<Hop> {
    let movers = grid.jumper.map_or(grid.squares(grid.player), |jumper| vec![jumper]);
    let mut found: Vec<_> = movers.iter().flat_map(|&from| captures(grid, from)).collect();
    if setting(&grid.rules, "choice") == "most" {
        let most = found.iter().map(|hop| most_taken(grid, hop)).max();
        found.retain(|hop| Some(most_taken(grid, hop)) == most);
    }
    if found.is_empty() || (grid.jumper.is_none() && option(grid, "capture") != "forced") {
        let all = movers.iter().flat_map(|&from| hops(grid, from));
        found.extend(all.filter(|hop| hop.takes.is_empty()));
    }
    found
}

/// One of the options that only dam haji has.
fn option<'a>(grid: &'a Grid, name: &str) -> &'a str {
    if grid.rules.starts_with("dam_haji") { setting(&grid.rules, name) } else { "forced" }
}

fn is_huff_due(grid: &Grid) -> bool {
    grid.jumper.is_none() && !grid.taken.is_empty()
}

fn huff(grid: &Grid, offender: Square) -> (String, Dam) {
    let mut next = grid.clone();
    next.taken.clear();
    next.pieces.remove(&offender);
    (format!("huff{}", grid.name(offender)), Dam(next))
}

fn endgame_limit(grid: &Grid) -> Option<usize> {
    let has_king = |player| grid.squares(player).iter().any(|at| grid.pieces[at].is_king);
    let is_on = option(grid, "endgame_limit") == "on" && setting(&grid.rules, "quiet_limit") != "0";
    match grid.scores()[..] {
        _ if !(is_on && has_king(0) && has_king(1)) => None,
        [1, 3] | [3, 1] => Some(32),
        [1, 1 | 2] | [2, 1] => Some(10),
        _ => None,
    }
}

impl Model for Dam {
    fn read(rules: &str, text: &str) -> Self {
        Self(Grid::read(rules, text))
    }

    fn text(&self) -> String {
        self.0.text()
    }

    fn scores(&self) -> Vec<u32> {
        self.0.scores()
    }

    fn ending(&self) -> Ending {
        let ending = self.0.ending(is_huff_due(&self.0) || !legal(&self.0).is_empty(), None);
        match endgame_limit(&self.0) {
            Some(limit) if ending.is_none_or(|(winner, _)| winner.is_none()) => {
                (self.0.quiet == limit).then_some((None, "endgame_limit"))
            }
            _ => ending,
        }
    }

    fn moves(&self) -> Vec<(String, Self)> {
        if is_huff_due(&self.0) {
            return self.0.taken.iter().map(|&offender| huff(&self.0, offender)).collect();
        }
        let capturers: Vec<_> = legal(&self.0)
            .into_iter()
            .filter(|hop| !hop.takes.is_empty())
            .map(|hop| hop.from)
            .collect();
        let play = |hop: Hop| {
            let (mut next, captured) = (mid_turn(&self.0, &hop), !hop.takes.is_empty());
            if captured && !captures(&next, hop.to).is_empty() {
                (next.jumper, next.quiet) = (Some(hop.to), 0);
            } else {
                let piece = next.pieces.get_mut(&hop.to).unwrap();
                let is_quiet = (piece.is_king || endgame_limit(&self.0).is_some()) && !captured;
                piece.is_king |= hop.to.0 == [self.0.size - 1, 0][piece.owner];
                next.end_turn(is_quiet);
                if !captured && !capturers.is_empty() && option(&self.0, "capture") == "huff" {
                    next.taken.extend(
                        capturers.iter().map(|&at| if at == hop.from { hop.to } else { at }),
                    );
                    next.quiet = 0;
                }
            }
            (
                [self.0.name(hop.from), self.0.name(hop.to)].join(if captured { "x" } else { "-" }),
                Self(next),
            )
        };
        legal(&self.0).into_iter().map(play).collect()
    }
}
