<?xml version="1.0" encoding="UTF-8"?>
<coverage generated="1798212031781" clover="3.2.0">
  <project timestamp="1798212031782" name="All files">
    <metrics statements="4" coveredstatements="2" conditionals="2" coveredconditionals="1" methods="1" coveredmethods="1" elements="7" coveredelements="4" complexity="0" loc="4" ncloc="4" packages="1" files="1" classes="1"/>
    <file name="price.ts" path="/builds/shop/web/src/price.ts">
      <metrics statements="4" coveredstatements="2" conditionals="2" coveredconditionals="1" methods="1" coveredmethods="1"/>
      <line num="6" count="1" type="cond" truecount="1" falsecount="1"/>
      <line num="7" count="0" type="stmt"/>
      <line num="8" count="0" type="stmt"/>
      <line num="11" count="1" type="stmt"/>
    </file>
  </project>
</coverage>
