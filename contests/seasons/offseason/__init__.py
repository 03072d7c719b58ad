"""What happens between seasons: eaters age and retire, and rookies arrive."""
