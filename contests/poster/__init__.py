"""The picture that a chat shows for a link: who is eating what, and when. Never the result."""
