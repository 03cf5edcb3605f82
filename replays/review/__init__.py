"""What each seat of a finished game can learn from it. `review.review` is the way in."""
