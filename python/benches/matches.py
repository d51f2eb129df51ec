"""Play each agent against random moves, for 200 games with the seats alternated."""

import papan

GAMES_A_SEAT = 100
MATCHES = [
    ("chongkak(rounds=1)", papan.Mcts(simulations=1000), "Mcts, 1,000 simulations"),
    ("dam", papan.Mcts(simulations=1000), "Mcts, 1,000 simulations"),
    ("apit", papan.Mcts(simulations=1000), "Mcts, 1,000 simulations"),
    ("pacheh(players=2)", papan.Mcts(simulations=1000), "Mcts, 1,000 simulations"),
    ("chongkak(rounds=1)", papan.AlphaBeta(depth=6), "AlphaBeta, depth 6"),
    ("dam", papan.AlphaBeta(depth=6), "AlphaBeta, depth 6"),
    ("apit", papan.AlphaBeta(depth=3), "AlphaBeta, depth 3"),
]


def main() -> None:
    print("| Agent | Game | Won | Drawn | Lost |\n|---|---|---|---|---|")
    for rules, agent, name in MATCHES:
        won = drawn = lost = 0
        for seat, agents in enumerate([[agent, None], [None, agent]]):
            first_game = seat * GAMES_A_SEAT
            winner = papan.simulate(
                rules, GAMES_A_SEAT, agents=agents, first_game=first_game
            ).winner
            won += sum(winner == seat)
            drawn += sum(winner == -1)
            lost += sum(winner == 1 - seat)
        print(f"| {name} | `{rules}` | {won} | {drawn} | {lost} |", flush=True)


if __name__ == "__main__":
    main()
