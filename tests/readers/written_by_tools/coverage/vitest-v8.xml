<?xml version="1.0" ?>
<!DOCTYPE coverage SYSTEM "coverage-04.dtd">
<coverage lines-valid="8" lines-covered="5" line-rate="0.625" branches-valid="2" branches-covered="1" branch-rate="0.5" timestamp="1798212029315" complexity="0" version="0.1">
  <sources>
    <source>/builds/shop/web</source>
  </sources>
  <packages>
    <package name="main" line-rate="0.625" branch-rate="0.5">
      <classes>
        <class name="price.ts" filename="src/price.ts" line-rate="0.625" branch-rate="0.5">
          <methods>
            <method name="net" hits="1" signature="()V">
              <lines>
                <line number="4" hits="1"/>
              </lines>
            </method>
          </methods>
          <lines>
            <line number="2" hits="1" branch="false"/>
            <line number="4" hits="1" branch="true" condition-coverage="100% (1/1)"/>
            <line number="6" hits="1" branch="true" condition-coverage="0% (0/1)"/>
            <line number="7" hits="0" branch="false"/>
            <line number="8" hits="0" branch="false"/>
            <line number="9" hits="0" branch="false"/>
            <line number="11" hits="1" branch="false"/>
            <line number="12" hits="1" branch="false"/>
          </lines>
        </class>
      </classes>
    </package>
  </packages>
</coverage>
