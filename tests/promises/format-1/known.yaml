format: 1
profile: "2.4"
level: core
deviations:
  team.mode/is-known:
    instead:
    - set_context(mode=2) raises ValueError
    - set_context(mode=2) gives no warning
    - set_context(mode=2) leaves MODE alone
    - set_context(mode=2) leaves logs alone
    reason: not explained yet
