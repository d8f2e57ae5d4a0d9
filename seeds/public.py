"""Public repositories to try Bylines on, as GitHub names them."""

PUBLIC_REPOS = (
    "huggingface/accelerate",
    "huggingface/torchtitan",
    "AI-Hypercomputer/maxtext",
    "apple/axlearn",
    "verl-project/verl",
)
