"""The gate as a hook of coding agents: one core, and a description of each agent's protocol."""
