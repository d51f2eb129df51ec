/* Simulations, observations and batches. */
#include "check.h"

static int32_t stop(void *calls, uint64_t done, uint64_t total) {
    CHECK(done < total);
    return ++*(int *)calls;
}

static void a_simulated_game_is_the_one_that_its_stream_plays(void) {
    papan_game *game = game_after("dam", NULL, "c3-d4"), *again;
    papan_simulation *simulation;
    papan_results *results;
    papan_rng *rng;
    int8_t winners[10];
    uint64_t moves[10];
    uint32_t scores[20], last_scores[2], reason;
    int32_t winner;
    char summary[512];
    size_t count;

    OK(papan_simulation_new(game, 10, 7, &simulation));
    OK(papan_simulation_set_first_game(simulation, 100));
    OK(papan_simulation_set_threads(simulation, 2));
    FAILS(papan_simulation_set_threads(simulation, 0), PAPAN_BAD_ARGUMENT, "threads");
    OK(papan_simulation_run(simulation, NULL, NULL, &results));
    OK(papan_results_winners(results, winners, 10, &count));
    OK(papan_results_moves(results, moves, 10, &count));
    OK(papan_results_scores(results, scores, 20, &count));
    OK(papan_results_summary(results, summary, sizeof summary, &count));
    CHECK(strstr(summary, "Player 1 wins"));

    OK(papan_rng_new_stream(7, 103, &rng));
    for (uint64_t move = 0; move < moves[3]; move++) {
        uint16_t action;
        OK(papan_game_random_action(game, rng, &action));
        OK(papan_game_apply(game, action));
    }
    OK(papan_game_outcome(game, &winner, &reason));
    OK(papan_simulation_game(simulation, 3, NULL, NULL, &again));
    OK(papan_game_scores(again, last_scores, 2, &count));
    CHECK(winner == winners[3] && last_scores[0] == scores[6] && last_scores[1] == scores[7]);

    papan_rng_free(rng);
    papan_results_free(results);
    papan_simulation_free(simulation);
    papan_game_free(again);
    papan_game_free(game);
}

static void a_callback_stops_a_simulation(void) {
    papan_game *game = game_after("chongkak(holes=3,seeds=2)", NULL, "");
    papan_simulation *simulation;
    papan_results *results = NULL;
    int calls = 0;
    OK(papan_simulation_new(game, 10, 1, &simulation));
    OK(papan_simulation_set_max_moves(simulation, UINT64_MAX));
    FAILS(papan_simulation_run(simulation, stop, &calls, &results), PAPAN_STOPPED, "stopped");
    CHECK(calls == 1 && results == NULL);
    papan_simulation_free(simulation);
    papan_game_free(game);
}

static void a_batch_pays_out_and_restarts(void) {
    papan_game *game = game_after("dam(king=short)", "W:Wa1:Bb2", ""), *in_slot;
    papan_batch *batch;
    uint8_t seen[512], all_seen[2][512];
    bool mask[280], masks[2][280], terminated[2], truncated[2];
    uint16_t actions[2];
    uint32_t players[2], final_players[2];
    float rewards[4];
    size_t count, shape[3];

    OK(papan_batch_new(game, 2, 1, 100, 0, &batch));
    OK(papan_batch_reset(batch, 2));
    OK(papan_batch_random_actions(batch, actions, 2, &count));
    actions[1]++;
    FAILS(papan_batch_step(batch, actions, 2), PAPAN_ILLEGAL_MOVE, "slot 1");
    actions[1]--;
    OK(papan_batch_step(batch, actions, 2));
    OK(papan_batch_rewards(batch, rewards, 4, &count));
    OK(papan_batch_terminated(batch, terminated, 2, &count));
    OK(papan_batch_truncated(batch, truncated, 2, &count));
    OK(papan_batch_players(batch, players, 2, &count));
    OK(papan_batch_final_players(batch, final_players, 2, &count));
    CHECK(rewards[2] == 1 && rewards[3] == -1 && terminated[1] && !truncated[1]);
    CHECK(players[1] == 0 && final_players[1] == 1);
    OK(papan_batch_game(batch, 1, &in_slot));
    VALUE_IS(bool, true, papan_game_equals, game, in_slot);

    OK(papan_game_observation_shape(game, shape, 3, &count));
    CHECK(count == 3 && shape[0] * shape[1] * shape[2] == sizeof seen);
    OK(papan_game_observation(game, 0, seen, 512, &count));
    OK(papan_game_action_mask(game, mask, 280, &count));
    OK(papan_batch_observations(batch, (uint8_t *)all_seen, 1024, &count));
    OK(papan_batch_action_masks(batch, (bool *)masks, 560, &count));
    CHECK(!memcmp(seen, all_seen[1], 512) && !memcmp(mask, masks[1], 280) && mask[actions[0]]);
    OK(papan_game_apply(game, actions[0]));
    OK(papan_game_observation(game, 1, seen, 512, &count));
    OK(papan_batch_final_observations(batch, (uint8_t *)all_seen, 1024, &count));
    CHECK(!memcmp(seen, all_seen[1], 512));

    papan_batch_free(batch);
    papan_game_free(in_slot);
    papan_game_free(game);
}

static void a_copied_or_saved_batch_goes_on_alike(void) {
    papan_game *game = game_after("pacheh", NULL, "");
    papan_batch *batches[3];
    uint16_t actions[3][4];
    static char json[2][16384];
    size_t count;

    OK(papan_batch_new(game, 4, 1, 100, 1, &batches[0]));
    for (int step = 0; step < 100; step++) {
        if (step == 10) {
            OK(papan_batch_copy(batches[0], &batches[1]));
            OK(papan_batch_to_json(batches[0], json[0], sizeof json[0], &count));
            OK(papan_batch_from_json(json[0], &batches[2]));
        }
        for (int i = 0; i < (step < 10 ? 1 : 3); i++) {
            OK(papan_batch_random_actions(batches[i], actions[i], 4, &count));
            OK(papan_batch_step(batches[i], actions[i], 4));
            CHECK(!memcmp(actions[i], actions[0], sizeof actions[0]));
        }
    }
    OK(papan_batch_to_json(batches[0], json[0], sizeof json[0], &count));
    for (int i = 0; i < 3; i++) {
        OK(papan_batch_to_json(batches[i], json[1], sizeof json[1], &count));
        CHECK(!strcmp(json[0], json[1]));
        papan_batch_free(batches[i]);
    }
    CHECK(papan_batch_from_json("{}", &batches[0]) == PAPAN_BAD_RECORD);
    papan_game_free(game);
}

static void dam_haji_needs_larger_buffers(void) {
    papan_game *game = game_after("dam_haji", NULL, "");
    papan_batch *batch;
    size_t count, shape[3];
    VALUE_IS(uint32_t, 1012, papan_game_num_actions, game);
    OK(papan_batch_new(game, 2, 1, 100, 1, &batch));
    OK(papan_batch_observation_shape(batch, shape, 3, &count));
    CHECK(count == 3 && shape[0] == 12 && shape[1] == 12 && shape[2] == 8);
    papan_batch_free(batch);
    papan_game_free(game);
}

int main(void) {
    a_simulated_game_is_the_one_that_its_stream_plays();
    a_callback_stops_a_simulation();
    a_batch_pays_out_and_restarts();
    a_copied_or_saved_batch_goes_on_alike();
    dam_haji_needs_larger_buffers();
    return EXIT_SUCCESS;
}
