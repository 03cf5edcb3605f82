-- Adds each of a round's submissions to its game's queue. It knows nothing of the rules.
--
-- In:  the submissions (see tickets.py) as MessagePack, and the workers' channel.
-- Out: for each game that has any, what was queued past its cursor before this submission; and,
--      if there are other workers, how many listen to each game's channel.
--
-- A queue is stored as its last ticket, and then a list of {after, last, text}.

local waiting, listeners = {}, {}
local submissions = cmsgpack.unpack(ARGV[1])

local function swap(game, last, queue)
  return redis.call('SET', 'piles:queue:' .. game, cmsgpack.pack(last, queue), 'EX', '3600', 'GET')
end

for _, submission in ipairs(submissions) do
  local game, cursor, last, count, text = unpack(submission)
  -- Nearly always the cursor has passed the whole queue, so one call replaces it.
  local old = swap(game, last, { { cursor, last, text } })
  if old and select(2, cmsgpack.unpack_one(old)) > cursor then
    local after, queued = cmsgpack.unpack(old)
    local earlier, queue = {}, {}
    for _, each in ipairs(queued) do
      if each[2] > cursor then earlier[#earlier + 1], queue[#queue + 1] = each, each end
    end
    last = math.max(last, after + count)
    queue[#queue + 1] = { after, last, text }
    swap(game, last, queue)
    waiting[#waiting + 1] = { game, earlier }
  end
end

if redis.call('PUBSUB', 'NUMSUB', ARGV[2])[2] > 1 then
  local channels = {}
  for g, submission in ipairs(submissions) do channels[g] = ARGV[2] .. ':' .. submission[1] end
  local counts = redis.call('PUBSUB', 'NUMSUB', unpack(channels))
  for g = 1, #submissions do listeners[g] = counts[2 * g] end
end

return cmsgpack.pack({ waiting, listeners })
