-- How long does a game take at each table size?
SELECT players, count(*) AS games,
       round($MEDIAN_LENGTH_MS / 1000) AS median_seconds
FROM analytics.games
WHERE $HAS_LENGTH AND fresh_deal
GROUP BY players
ORDER BY players;

-- Does the variant make games shorter?
SELECT players,
       round(avg(duration_ms) FILTER (WHERE NOT variant) / 1000) AS standard_seconds,
       round(avg(duration_ms) FILTER (WHERE variant) / 1000) AS variant_seconds
FROM analytics.games
WHERE $HAS_LENGTH AND fresh_deal
GROUP BY players
ORDER BY players;

-- How often do people and each level of bot win?
SELECT coalesce(bot_level, 'person') AS who, count(*) AS seats,
       round(100.0 * avg(won::int), 1) AS percent_won,
       round(avg(false_calls), 2) AS false_calls_a_game
FROM analytics.seats JOIN analytics.games USING (game_id)
WHERE fresh_deal
GROUP BY who
ORDER BY percent_won DESC;

-- Does a lucky deal decide the game?
WITH luck AS (
    SELECT game_id, seat, 24 - count(DISTINCT garment) AS matches
    FROM analytics.deals
    WHERE game_id IN (SELECT game_id FROM analytics.games WHERE players = 2 AND fresh_deal)
    GROUP BY game_id, seat
)
SELECT matches AS matching_cards_dealt, count(*) AS seats,
       round(100.0 * avg(won::int), 1) AS percent_won
FROM luck JOIN analytics.seats USING (game_id, seat)
GROUP BY matches
ORDER BY matches;

-- Which look-alikes fool players most?
SELECT garment, odd_garment, count(*) AS piles
FROM analytics.mixups
WHERE look_alike
GROUP BY garment, odd_garment
ORDER BY piles DESC
LIMIT 20;

-- Which races for a card were closest?
SELECT game_id, seq, card, winner, loser, margin_ms
FROM analytics.grabs
ORDER BY margin_ms, at DESC
LIMIT 20;

-- Does the faster connection win more close races?
SELECT count(*) AS races,
       round(100.0 * avg((winner_rtt_ms < loser_rtt_ms)::int), 1) AS percent_to_lower_latency,
       round(avg(greatest(winner_hold_ms, loser_hold_ms))) AS mean_hold_ms
FROM analytics.grabs
WHERE margin_ms < 150 AND abs(winner_rtt_ms - loser_rtt_ms) > 30;

-- How quickly is a card taken?
SELECT played_by, count(*) AS takes,
       percentile_disc(0.1) WITHIN GROUP (ORDER BY reaction_ms) AS quickest_tenth_ms,
       percentile_disc(0.5) WITHIN GROUP (ORDER BY reaction_ms) AS median_ms
FROM analytics.takes
WHERE reaction_ms IS NOT NULL
GROUP BY played_by;

-- Which false calls got past the other players?
SELECT game_id, seq, seat, mixed_piles, confirmations, challenges, changed_by_ruling
FROM analytics.calls JOIN analytics.games USING (game_id)
WHERE is_false AND outcome = 'upheld'
ORDER BY at DESC
LIMIT 20;

-- How do disputes end, and how long do they wait?
SELECT coalesce(decision, 'no ruling yet') AS outcome, count(*) AS disputes,
       count(appealed_at) AS appealed,
       date_trunc('second', avg(ruled_at - opened_at)) AS mean_wait
FROM analytics.disputes
GROUP BY outcome
ORDER BY disputes DESC;

-- When does the eventual winner take the lead?
WITH leads AS (
    SELECT players, 100.0 * max(leader_since_ms) / duration_ms AS percent
    FROM analytics.takes JOIN analytics.games USING (game_id)
    WHERE leader = winner AND $HAS_LENGTH AND fresh_deal AND duration_ms > 0
    GROUP BY game_id, players, duration_ms
)
SELECT players, count(*) AS games, round(avg(percent)) AS ahead_for_good_at_percent
FROM leads
GROUP BY players
ORDER BY players;

-- Do players improve?
WITH numbered AS (
    SELECT *, row_number() OVER (PARTITION BY player ORDER BY ended_at) - 1 AS earlier
    FROM analytics.reviews
    WHERE player IS NOT NULL AND typical
)
SELECT earlier / 5 * 5 AS games_before, count(DISTINCT player) AS players,
       round(avg(pace)) AS pace, round(avg(helpful_percent)) AS helpful_percent
FROM numbered
GROUP BY games_before
ORDER BY games_before;
