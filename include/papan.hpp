// papan for C++17: a thin, header-only wrapper of all of papan.h, which documents each call.
//
// A call that fails throws papan::Error and changes nothing. Const calls on one object may overlap
// on several threads; no other call may. To call C, as to fill a buffer of your own, pass get() to
// the function and its status to papan::check.
#ifndef PAPAN_HPP
#define PAPAN_HPP

#include "papan/agent.hpp"
#include "papan/batch.hpp"
#include "papan/catalog.hpp"
#include "papan/duel.hpp"
#include "papan/error.hpp"
#include "papan/game.hpp"
#include "papan/moves.hpp"
#include "papan/pdn.hpp"
#include "papan/progress.hpp"
#include "papan/rng.hpp"
#include "papan/self_play.hpp"
#include "papan/simulation.hpp"
#include "papan/simultaneous_start.hpp"
#include "papan/solve.hpp"

#endif // PAPAN_HPP
