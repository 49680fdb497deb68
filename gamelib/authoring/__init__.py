"""From the solved notebooks to the ones that learners get."""
