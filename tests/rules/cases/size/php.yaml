cases:
  routes:
    expect: {R7: quiet, COST: quiet}
    after:
      src/routes.php: |
        <?php
        function routes(): void
        {
            %repeat 160: Route::get('/page%n', [PageController::class, 'show%n'])->name('page%n');
        }
  match-of-short-arms:
    expect: {R7: borderline}
    after:
      src/status.php: |
        <?php
        function status($error)
        {
            return match ($error->kind) {
                %repeat 160: 'k%n' => status%n($error),
            };
        }
