cases:
  map-filled-entry-by-entry:
    expect: {R7: quiet, COST: quiet}
    after:
      src/main/java/shop/Zones.java: |
        package shop;

        class Zones {
            static void fill(Map<String, Zone> zones) {
                %repeat 160: zones.put("z%n", new Zone(%n));
            }
        }
